package dev.rocmbitcode.feature.test.cpu;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.cpu.translate.Device;
import dev.rocmbitcode.feature.test.kernels.DeviceCompiles;
import dev.rocmbitcode.feature.test.kernels.KernelInputs;
import dev.rocmbitcode.feature.test.kernels.KernelTarget;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.pipeline.clang.Backend;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Twin;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.stage.Compile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Plans test programs for the CPU runner: one for each target ID and each set of finished files that serves it. */
public final class CpuPrograms {
    /** With these, clang calls the runtime for each plain or volatile access of the host's, and does nothing else for ThreadSanitizer. */
    private static final List<String> HOST_HOOKS = List.of(
            "-Xclang",
            "-fsanitize=thread",
            "-mllvm",
            "-tsan-instrument-atomics=0",
            "-mllvm",
            "-tsan-instrument-func-entry-exit=0",
            "-mllvm",
            "-tsan-distinguish-volatile");

    private final Pipeline pipeline;
    private final Context context;
    private final Command link;
    private final Consumer<Action> actions;
    private final Watching watching;

    /** Which of the programs' code is compiled to tell the runtime of its accesses. */
    public record Watching(boolean device, boolean host) {}

    /** A program for one target, whose objects are planned and which has yet to be linked with the host's symbols. */
    public record Program(
            TestSource test, KernelTarget target, Command link, List<TestFile> units, List<TestFile> objects) {}

    /** {@code actions} gets each action that is planned. */
    public CpuPrograms(Pipeline pipeline, Watching watching, Consumer<Action> actions) {
        this.watching = watching;
        this.pipeline = pipeline;
        this.context = pipeline.context();
        this.actions = actions;
        CompileRuntime compile = CompileRuntime.of(context);
        // Pointers to shared memory have 32 bits on the GPU, so the program must be at a low address.
        link = context.tools()
                .command(Tool.CLANG)
                // Some libraries look HIP's functions up with dlsym.
                .args("--driver-mode=g++", "-no-pie", "-rdynamic", "-w")
                .args(context.toolchain().linkArguments())
                .input(compile.object());
        if (context.twin() == Twin.NONE) {
            actions.accept(compile.action());
        }
    }

    /** {@code sources} has those of each program, by its test. */
    public List<Program> plan(KernelInputs plain, Map<TestSource, List<TestSource>> sources) {
        KernelInputs inputs = plain.with(plain.own().plus(plain.hasDebugInfo() ? List.of() : Twin.LINES.arguments()));
        List<Program> programs = new ArrayList<>();
        Function<KernelTarget, DeviceCompiles> compiles = DeviceCompiles.of(
                pipeline,
                inputs,
                sources.values().stream().flatMap(List::stream).toList(),
                actions);
        Map<List<Object>, TestFile> hostObjects = new HashMap<>();
        Set<List<Object>> planned = new HashSet<>();
        for (KernelTarget target : inputs.targets(context.toolchain())) {
            // Files without a code object version serve several, and one run of them is enough.
            if (!planned.add(List.of(
                    target.id(),
                    target.files().stream()
                            .filter(file -> inputs.tests(file.library()))
                            .map(PublishedFile::file)
                            .toList()))) {
                continue;
            }
            DeviceCompiles compiled = compiles.apply(target);
            Frontend frontend = compiled.frontend();
            sources.forEach((test, own) -> {
                List<TestFile> units = compiled.units().stream()
                        .filter(unit -> own.contains(unit.source()))
                        .toList();
                List<TestFile> objects = new ArrayList<>();
                for (TestFile unit : units) {
                    // The host's pass does not see the GPU, so targets with the same settings share it.
                    List<Object> settings = List.of(
                            unit.source(),
                            frontend.defines(),
                            frontend.library().includeDirectories(target.id()),
                            frontend.library().options().arguments());
                    objects.add(hostObjects.computeIfAbsent(settings, key -> compileHost(frontend, unit)));
                }
                objects.add(translate(inputs, frontend, test, units, target));
                programs.add(new Program(
                        test,
                        target,
                        link.inputs(objects.stream().map(TestFile::file).toList()),
                        units,
                        objects));
            });
        }
        return programs;
    }

    private TestFile compileHost(Frontend frontend, TestFile unit) {
        TestSource source = unit.source();
        TestFile object = TestFile.of(source, Path.of(unit.file() + ".host.o"));
        // The runtime reads the registration of either driver, but that of the new one only as LLVM 21 and later write
        // it.
        Command command = frontend.hostPass()
                .args(context.tools().llvmMajor() < 21 ? "--no-offload-new-driver" : "--offload-new-driver")
                .args("-c", context.twin() == Twin.DEBUG ? "-O0" : "-O1", "-fno-lto", "-fno-optimize-sibling-calls")
                .args(watching.host() ? HOST_HOOKS : List.of())
                .args(frontend.sourceArguments(context.roots().name(source.file())))
                .input(source.file())
                .args("-o")
                .output(object.file());
        Compile compile = new Compile(
                context.tools(),
                source.name() + " for the host",
                Language.HIP,
                false,
                false,
                command,
                source.file(),
                frontend.inputs(),
                Optional.empty(),
                List.of(),
                List.of(),
                object.file());
        actions.accept(Action.of("compile " + compile.label(), object.madeBy(compile))
                .is(Action.Trait.COMPILES)
                .after(pipeline.headerCopies())
                .takesAbout(2000));
        return object;
    }

    private TestFile translate(
            KernelInputs inputs, Frontend frontend, TestSource test, List<TestFile> units, KernelTarget target) {
        CompileOptions options = frontend.library().options();
        TestFile object = TestFile.of(
                test,
                context.layout()
                        .object(
                                frontend.library(),
                                frontend.platform(),
                                target.folderName() + "/" + test.name() + ".o"));
        TranslateProgram translate = new TranslateProgram(
                context.tools(),
                target.toString(),
                new Device(target.id(), options.waveSize(target.id()), target.version(), watching.device()),
                units,
                inputs.linking(frontend, target),
                new Backend(context.tools(), options, target.id(), target.version()).forKernels(),
                object.file());
        actions.accept(Action.of(
                        "translate " + test.name() + " " + target,
                        new RunCheck(
                                translate, units.stream().map(TestFile::verdict).toList(), object.verdict()))
                .takesAbout(1500));
        return object;
    }
}
