package dev.rocmbitcode.feature.test.programs;

import static java.util.stream.Collectors.groupingBy;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.feature.test.kernels.KernelInputs;
import dev.rocmbitcode.feature.test.kernels.KernelTarget;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.host.HipCompiler;
import dev.rocmbitcode.pipeline.host.OffloadArchive;
import dev.rocmbitcode.pipeline.hsaco.Linkable;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Plans test programs for real GPUs: one for each source, with the code of all targets and HIP's own runtime. */
record GpuPrograms(Pipeline pipeline, ProgramChecks checks) {

    void plan(KernelInputs inputs, List<TestProgram> programs) {
        List<TestSource> sources =
                programs.stream().flatMap(program -> program.sources().stream()).toList();
        Context context = pipeline.context();
        if (context.toolchain().unpacked() != null) {
            throw new BuildException(
                    "testRunner is gpu, which needs HIP's runtime, and a packed toolchain has too little of it. On a machine with ROCm, add -Drocm.toolchainArtifact= to use that.");
        }
        List<KernelTarget> targets = targets(inputs);
        int version = targets.get(0).version();
        List<Frontend> passes = targets.stream()
                .map(target -> inputs.frontend(pipeline, sources, new Platform(target.id(), version)))
                .toList();
        HipCompiler compiler = new HipCompiler(context, passes, version, List.of(), pipeline.files());
        Path folder = context.roots()
                .output()
                .resolve("obj/" + passes.get(0).library().name() + "/gpu");

        Map<String, SortedMap<String, Linkable>> libraries = new LinkedHashMap<>();
        for (KernelTarget target : targets) {
            inputs.linkables(target).stream()
                    .filter(Linkable::fits)
                    .forEach(library -> libraries
                            .computeIfAbsent(library.library(), key -> new TreeMap<>())
                            .put(target.id().toString(), library));
        }
        Map<Path, String> archives = new LinkedHashMap<>();
        for (SortedMap<String, Linkable> files : libraries.values()) {
            Linkable first = files.values().iterator().next();
            Path archive =
                    folder.resolve("lib" + first.library().replaceAll("[^\\w.]", "_") + "_" + archives.size() + ".a");
            SortedMap<String, OffloadArchive.Member> members = new TreeMap<>();
            files.forEach(
                    (id, file) -> members.put(id, new OffloadArchive.Member(file.bitcode(), file.waveSize() == 0)));
            checks.add(OffloadArchive.action(
                    context, members, checks.hostSymbols(first), archive, "Test programs for a GPU"));
            archives.put(archive, first.library());
        }
        Command start = compiler.link()
                .args("--driver-mode=g++", "-Xlinker")
                .absolutePath("-rpath=", compiler.runtimeFolder(), "");
        for (TestProgram program : programs) {
            List<TestFile> objects = new ArrayList<>();
            for (TestSource source : program.sources()) {
                // A program's sources may have the same name in different folders.
                TestFile object = TestFile.of(
                        source, folder.resolve(source.name() + (objects.isEmpty() ? "" : "." + objects.size()) + ".o"));
                checks.add(Action.of(
                                "compile " + source.name() + " for the GPUs",
                                object.madeBy(compiler.compile(source.file(), object.file())))
                        .is(Action.Trait.COMPILES)
                        .after(pipeline.headerCopies())
                        .takesAbout(3000));
                objects.add(object);
            }
            Command link = start.inputs(objects.stream().map(TestFile::file).toList());
            // Where two libraries have a symbol, the one that the program is written for comes first and wins.
            for (Map.Entry<Path, String> archive : archives.entrySet()) {
                link = OffloadArchive.linking(context.tools(), link, archive.getValue(), archive.getKey());
            }
            checks.addTest(
                    program, "on a GPU", "gpu", link, objects, List.copyOf(archives.keySet()), List.of("-lamdhip64"));
        }
    }

    /** The targets of the one code object version that serves the most. */
    private List<KernelTarget> targets(KernelInputs inputs) {
        List<KernelTarget> all = inputs.targets(pipeline.context().toolchain()).stream()
                .filter(target -> !target.unmarked())
                .toList();
        List<KernelTarget> most = all.stream()
                .collect(groupingBy(KernelTarget::version, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElseThrow();
        List<GpuTarget> ids = most.stream().map(KernelTarget::id).toList();
        return most.stream()
                .filter(target -> !target.id().isCoveredByAnother(ids))
                .toList();
    }
}
