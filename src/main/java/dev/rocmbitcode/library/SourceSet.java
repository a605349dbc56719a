package dev.rocmbitcode.library;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Sources that are switched on and off together. A library's own sources are the root of a tree of these.
 *
 * @param files what its globs match
 * @param excluded what its includes match and its excludes take away
 * @param publicDefines defines that dependents get too
 * @param targets where it applies; empty for everywhere
 */
public record SourceSet(
        boolean enabled,
        Path directory,
        Set<Path> files,
        Set<Path> excluded,
        List<Define> defines,
        List<Define> publicDefines,
        List<Path> includeDirectories,
        List<GpuTarget> targets,
        List<SourceSet> children) {

    /** This set and those below it that apply to a target, parents first. */
    public List<SourceSet> active(GpuTarget target) {
        List<SourceSet> sets = new ArrayList<>();
        if (appliesTo(target)) {
            sets.add(this);
            children.forEach(child -> sets.addAll(child.active(target)));
        }
        return sets;
    }

    /** What is compiled for a target, in a fixed order. A nested set takes its files away from those above it. */
    public SortedSet<Path> units(GpuTarget target) {
        SortedSet<Path> units = new TreeSet<>();
        for (SourceSet set : active(target)) {
            Set<Path> own = new HashSet<>(set.files);
            set.children.forEach(child -> child.claim(own, target));
            units.addAll(own);
        }
        return units;
    }

    private void claim(Set<Path> unclaimed, GpuTarget target) {
        unclaimed.removeAll(files);
        if (appliesTo(target)) {
            unclaimed.removeAll(excluded);
        }
        children.forEach(child -> child.claim(unclaimed, target));
    }

    private boolean appliesTo(GpuTarget target) {
        return enabled && (targets.isEmpty() || targets.stream().anyMatch(listed -> matches(listed, target)));
    }

    /** A library built for a bare processor serves all of its IDs, so any of them selects the set. */
    private static boolean matches(GpuTarget listed, GpuTarget target) {
        return listed.covers(target) || target.covers(listed);
    }
}
