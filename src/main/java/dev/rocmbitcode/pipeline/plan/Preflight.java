package dev.rocmbitcode.pipeline.plan;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.MissingCodeException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.ExtraFormat;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Limit;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Processors;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.Context;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Refuses, before anything runs, what cannot be built. */
public final class Preflight {
    private Preflight() {}

    static void check(Library library, Context context) {
        if (library.broadestTargets().isEmpty()) {
            String need = library.formats().stream()
                    .filter(format -> format != ExtraFormat.C_SOURCE)
                    .map(format -> "The extra format " + format)
                    .findFirst()
                    .orElse(
                            library.api().codeObjects()
                                    ? "A code object"
                                    : library.hostSide().isPresent() ? "A host library" : "");
            if (!need.isEmpty()) {
                throw new BuildException(need + " needs a processor, and " + library.name()
                        + " is built only for amdgcn. Add processors to <gpuTargets>.");
            }
        }
        requireSources(library, !context.dependencies().linked().upstreams().isEmpty());
        new Compatibility(library, context.dependencies(), context.toolchain()).check();
    }

    /** Fails for a processor or a code object version that the toolchain lacks. */
    public static void requireTargets(String library, List<Variant> variants, Toolchain toolchain) {
        Set<String> faults = new LinkedHashSet<>();
        Set<String> offers = new LinkedHashSet<>();
        List<Integer> versions = toolchain.codeObjectVersions();
        for (Variant variant : variants) {
            String processor = variant.target().processor();
            if (!variant.target().isAny() && !toolchain.processors().contains(processor)) {
                faults.add(whyNot(processor, toolchain));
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
            throw new BuildException(library + " cannot be built with " + toolchain + ". " + String.join(" ", faults)
                    + "\n" + String.join("\n", offers)
                    + "\nChange <gpuTargets> or <codeObjectVersions>, or choose another ROCm with -Drocm.path.");
        }
    }

    /** Fails for a processor that the toolchain lacks, and that a parameter names. */
    public static void requireProcessor(String parameter, GpuTarget id, Toolchain toolchain) {
        if (!toolchain.processors().contains(id.processor())) {
            throw new BuildException(parameter + " has " + id + ", which " + toolchain + " cannot build for. "
                    + whyNot(id.processor(), toolchain));
        }
    }

    private static String whyNot(String processor, Toolchain toolchain) {
        if (toolchain.compilerProcessors().contains(processor)) {
            return "Its compiler knows the GPU target " + processor + ", but the device libraries in "
                    + toolchain.deviceLibraries() + " do not.";
        }
        String unknown = "It does not know the GPU target " + processor;
        if (Processors.isRetired(processor, toolchain.compilerProcessors())) {
            return unknown + ", which LLVM has dropped in favour of gfx942.";
        }
        if (Processors.all().contains(processor)) {
            return unknown + ": this LLVM is too old for it.";
        }
        List<String> names = new ArrayList<>(toolchain.processors());
        names.addAll(Processors.all());
        return unknown + "." + Spelling.hint(processor, names) + " If it is a new GPU, it needs a newer LLVM.";
    }

    private static void requireSources(Library library, boolean hasDependencies) {
        long compiles = 0;
        for (Platform platform : library.platforms()) {
            int sources = library.groups(platform.target()).stream()
                    .mapToInt(group -> group.files().size())
                    .sum();
            if (sources == 0 && library.prebuilt(platform.target()).isEmpty() && !hasDependencies) {
                throw new MissingCodeException(library.name() + " has no sources for " + platform + ". Put ."
                        + library.options().language().extension() + " files in "
                        + library.sources().directory() + ", or set <sourceDirectory>, <includes> or <sourceSets>.");
            }
            Limit.SOURCES.check(sources, library.name());
            compiles += sources;
            Limit.COMPILES.check(compiles, library.name());
        }
    }
}
