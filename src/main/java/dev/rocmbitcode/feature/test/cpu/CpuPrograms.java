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
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.stage.Compile;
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
    private final Pipeline pipeline;
    private final Context context;
    private final Command link;
    private final Consumer<Action> actions;

    /** A program for one target, whose objects are planned and which has yet to be linked with the host's symbols. */
    public record Program(KernelTarget target, Command link, List<TestFile> objects) {}

    /** {@code actions} gets each action that is planned. */
    public CpuPrograms(Pipeline pipeline, Consumer<Action> actions) {
        this.pipeline = pipeline;
        this.context = pipeline.context();
        this.actions = actions;
        CompileRuntime compile = CompileRuntime.of(context);
        // Pointers to shared memory have 32 bits on the GPU, so the program must be at a low address.
        link = context.tools()
                .command(Tool.CLANG)
                .args("--driver-mode=g++", "-no-pie", "-w")
                .args(context.toolchain().linkArguments())
                .input(compile.object());
        actions.accept(compile.action());
    }

    public List<Program> plan(KernelInputs inputs, List<TestSource> sources) {
        List<Program> programs = new ArrayList<>();
        Function<KernelTarget, DeviceCompiles> compiles = DeviceCompiles.of(pipeline, inputs, sources, actions);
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
            for (TestFile unit : compiled.units()) {
                // The host's pass does not see the GPU, so targets with the same settings share it.
                List<Object> settings = List.of(
                        unit.source(),
                        frontend.defines(),
                        frontend.library().includeDirectories(target.id()),
                        frontend.library().options().arguments());
                TestFile host = hostObjects.computeIfAbsent(settings, key -> compileHost(frontend, unit.source()));

                TestFile device = translate(inputs, frontend, unit, target);
                programs.add(new Program(target, link.input(host.file()).input(device.file()), List.of(host, device)));
            }
        }
        return programs;
    }

    private TestFile compileHost(Frontend frontend, TestSource source) {
        TestFile object = TestFile.of(
                source,
                context.layout().object(frontend.library(), frontend.platform(), "host/" + source.name() + ".o"));
        // The runtime reads the registration of either driver, but that of the new one only as LLVM 21 and later write
        // it.
        Command command = frontend.hostPass()
                .args(context.tools().llvmMajor() < 21 ? "--no-offload-new-driver" : "--offload-new-driver")
                .args("-c", "-O1", "-fno-lto")
                .args(frontend.sourceArguments(context.roots().name(source.file())))
                .input(source.file())
                .args("-o")
                .output(object.file());
        Compile compile = new Compile(
                context.tools(),
                source.name() + " for the host",
                Language.HIP,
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

    private TestFile translate(KernelInputs inputs, Frontend frontend, TestFile unit, KernelTarget target) {
        CompileOptions options = frontend.library().options();
        TestFile object = TestFile.of(
                unit.source(),
                context.layout()
                        .object(
                                frontend.library(),
                                frontend.platform(),
                                target.folderName() + "/" + unit.source().name() + ".o"));
        TranslateProgram translate = new TranslateProgram(
                context.tools(),
                target.toString(),
                new Device(target.id(), options.waveSize(target.id()), target.version()),
                unit,
                inputs.linking(frontend, target),
                new Backend(context.tools(), options, target.id(), target.version()).forKernels(),
                object.file());
        actions.accept(Action.of(
                        "translate " + unit.source().name() + " " + target,
                        new RunCheck(translate, List.of(unit.verdict()), object.verdict()))
                .takesAbout(1500));
        return object;
    }
}
