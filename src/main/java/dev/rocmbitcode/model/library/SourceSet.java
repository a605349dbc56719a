package dev.rocmbitcode.model.library;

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
 * @param files the files that its globs select
 * @param excluded the files that its excludes match, which the sets above it do not compile either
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

    /**
     * The sources compiled for a target, sorted. A file that a nested set selects belongs to it and not to its parents.
     */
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

    /**
     * Whether a set's listed target applies. A library built for a bare processor serves all of that processor's target
     * IDs, so any of them selects the set.
     */
    private static boolean matches(GpuTarget listed, GpuTarget target) {
        return listed.covers(target) || target.covers(listed);
    }
}
