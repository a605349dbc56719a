package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.pipeline.clang.Backend;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.hsaco.CodeObjectLinker;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Plans the test of each source for each target, with one compile for all targets of a platform. */
public final class KernelChecks {
    private final Pipeline pipeline;
    private final List<Action> actions = new ArrayList<>();
    private final Map<TestSource, List<KernelTest>> tests = new HashMap<>();

    /**
     * The test of one source for one target.
     *
     * @param publish puts its code object where a GPU runner looks for it
     */
    public record KernelTest(PlannedCheck planned, Action publish) {}

    public KernelChecks(Pipeline pipeline, TestTargets gpus, List<TestSource> sources) {
        this.pipeline = pipeline;
        KernelInputs.forEachGroup(pipeline, gpus, sources, Suite.KERNELS, this::plan);
    }

    private void plan(KernelInputs inputs, List<TestSource> sources) {
        Function<KernelTarget, DeviceCompiles> compiles = DeviceCompiles.of(pipeline, inputs, sources, actions::add);
        for (KernelTarget target : inputs.targets(pipeline.context().toolchain())) {
            DeviceCompiles compiled = compiles.apply(target);
            for (TestFile unit : compiled.units()) {
                KernelTest test = test(inputs, compiled.frontend(), unit, target);
                tests.computeIfAbsent(unit.source(), source -> new ArrayList<>())
                        .add(test);
                actions.add(test.planned.action());
            }
        }
    }

    private KernelTest test(KernelInputs inputs, Frontend frontend, TestFile unit, KernelTarget target) {
        Context context = pipeline.context();
        CompileOptions options = frontend.library().options();
        Path folder = context.layout().object(frontend.library(), frontend.platform(), target.folderName());

        Backend backend = new Backend(context.tools(), options, target.id(), target.version());
        KernelCheck check = new KernelCheck(
                target.toString(),
                unit,
                backend.command(),
                inputs.linking(frontend, target),
                CodeObjectLinker.of(
                        context,
                        backend,
                        backend.programLinkerArguments(),
                        "Test kernels, which -DskipTests leaves out,"),
                folder.resolve(unit.source().name() + ".hsaco"));

        String name = unit.source().name() + " " + target;
        Path verdict = folder.resolve(unit.source().name() + ".json");
        Action action = Action.of("test " + name, new RunCheck(check, List.of(unit.verdict()), verdict))
                .takesAbout(500);
        Path published = context.roots()
                .output()
                .resolve("test/" + target.folderName() + "/" + unit.source().stem() + ".hsaco");
        return new KernelTest(
                new PlannedCheck(Suite.KERNELS, name, Optional.of(target.id()), verdict, action),
                Action.copy("publish " + name, check.codeObject(), published).is(Action.Trait.PUBLISHED));
    }

    public List<Action> actions() {
        return actions;
    }

    public List<KernelTest> of(TestSource source) {
        return tests.getOrDefault(source, List.of());
    }
}
