package dev.rocmbitcode.model.library;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Sources that are switched on and off together. A library's own sources are the root of a tree of these.
 *
 * @param files the files that its globs select
 * @param excluded the files that its excludes match, which the sets above it do not compile either
 * @param publicDefines defines that dependents get too
 * @param targets where it applies; empty for everywhere
 * @param options for its files and those of the sets below it, if it has a language or arguments of its own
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
        Optional<CompileOptions> options,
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
     * Adds the files for a target to the group of the set above, or to a new one of the groups. A file that a nested set selects belongs to it
     * and not to its parents.
     */
    void collect(GpuTarget target, SourceGroup above, List<SourceGroup> groups) {
        if (!appliesTo(target)) {
            return;
        }
        SourceGroup group = above;
        if (options.isPresent()) {
            group = new SourceGroup(options.get(), new HashSet<>());
            groups.add(group);
        }
        Set<Path> own = new HashSet<>(files);
        children.forEach(child -> child.claim(own, target));
        group.files().addAll(own);
        for (SourceSet child : children) {
            child.collect(target, group, groups);
        }
    }

    /** This set and all below it, whether or not they apply. */
    public Stream<SourceSet> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(SourceSet::all));
    }

    SourceSet plus(List<String> arguments) {
        return new SourceSet(
                enabled,
                directory,
                files,
                excluded,
                defines,
                publicDefines,
                includeDirectories,
                targets,
                options.map(own -> own.plus(arguments)),
                children.stream().map(child -> child.plus(arguments)).toList());
    }

    private void claim(Set<Path> unclaimed, GpuTarget target) {
        unclaimed.removeAll(files);
        if (appliesTo(target)) {
            unclaimed.removeAll(excluded);
        }
        children.forEach(child -> child.claim(unclaimed, target));
    }

    private boolean appliesTo(GpuTarget target) {
        return enabled && selects(targets, target);
    }

    /**
     * Whether a set with some listed targets applies to a target. A library built for a bare processor serves all of that processor's target IDs, so
     * any of them selects the set.
     */
    public static boolean selects(List<GpuTarget> listed, GpuTarget target) {
        return listed.isEmpty() || listed.stream().anyMatch(each -> each.covers(target) || target.covers(each));
    }
}
