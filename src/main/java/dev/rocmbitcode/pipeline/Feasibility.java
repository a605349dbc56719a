package dev.rocmbitcode.pipeline;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.error.Spelling;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Limit;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Toolchain;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Refuses, before anything runs, what cannot be built. */
final class Feasibility {
    private Feasibility() {}

    static void check(Library library, Context context) {
        requireTargets(library, context.toolchain());
        requireSources(library, !context.dependencies().linked().upstreams().isEmpty());
        new Compatibility(library, context.dependencies(), context.toolchain()).check();
    }

    private static void requireTargets(Library library, Toolchain toolchain) {
        Set<String> faults = new LinkedHashSet<>();
        Set<String> offers = new LinkedHashSet<>();
        List<Integer> versions = toolchain.codeObjectVersions();
        for (Variant variant : library.variants()) {
            String processor = variant.target().processor();
            if (!toolchain.processors().contains(processor)) {
                faults.add("It does not know the GPU target " + processor + "."
                        + Spelling.hint(processor, toolchain.processors()));
                offers.add("It offers the targets " + String.join(", ", toolchain.processors()) + ".");
            }
            int version = variant.toolVersion();
            if (!versions.contains(version)) {
                faults.add("It does not have code object version " + version + ".");
                offers.add("It offers the versions "
                        + versions.stream().map(String::valueOf).collect(joining(", "))
                        + (versions.contains(5) ? " and none." : "."));
            }
        }
        if (!faults.isEmpty()) {
            throw new BuildException(
                    library.name() + " cannot be built with " + toolchain + ". " + String.join(" ", faults)
                            + "\n" + String.join("\n", offers)
                            + "\nChange <gpuTargets> or <codeObjectVersions>, or choose a newer ROCm with -Drocm.path.");
        }
    }

    private static void requireSources(Library library, boolean hasDependencies) {
        long compiles = 0;
        for (Platform platform : library.platforms()) {
            int sources = library.sources().units(platform.target()).size();
            if (sources == 0 && library.prebuilt().isEmpty() && !hasDependencies) {
                throw new BuildException(library.name() + " has no sources for " + platform + ". Put .hip files in "
                        + library.sources().directory() + ", or set <sourceDirectory>, <includes> or <sourceSets>.");
            }
            Limit.SOURCES.check(sources, library.name());
            compiles += sources;
            Limit.COMPILES.check(compiles, library.name());
        }
    }
}
