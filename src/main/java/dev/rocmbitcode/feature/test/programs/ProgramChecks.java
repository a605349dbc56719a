package dev.rocmbitcode.feature.test.programs;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.feature.test.cpu.CpuPrograms;
import dev.rocmbitcode.feature.test.kernels.KernelInputs;
import dev.rocmbitcode.feature.test.kernels.KernelTarget;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.host.RegisterSymbols;
import dev.rocmbitcode.pipeline.hsaco.Linkable;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the last steps of the test programs, which both runners share, and keeps all their actions. */
public final class ProgramChecks {
    private final Context context;
    private final ProgramPlan plan;
    private final List<Action> actions = new ArrayList<>();
    private final Map<String, Path> hostSymbols = new HashMap<>();
    private final Map<TestSource, List<PlannedCheck>> tests = new HashMap<>();

    public ProgramChecks(Pipeline pipeline, TestTargets gpus, ProgramPlan plan) {
        this.context = pipeline.context();
        this.plan = plan;
        pipeline.libraries()
                .forEach(library ->
                        hostSymbols.put(library.name(), pipeline.hostSymbols().of(library)));
        if (plan.sources().isEmpty() || !context.toolchain().hasHip()) {
            return;
        }
        if (plan.onGpu()) {
            KernelInputs.forEachGroup(
                    pipeline, gpus, plan.sources(), Suite.PROGRAMS, new GpuPrograms(pipeline, this)::plan);
        } else {
            CpuPrograms cpu = new CpuPrograms(pipeline, actions::add);
            KernelInputs.forEachGroup(
                    pipeline,
                    gpus,
                    plan.sources(),
                    Suite.PROGRAMS,
                    (inputs, sources) -> cpu.plan(inputs, sources).forEach(program -> addOnCpu(inputs, program)));
        }
    }

    private void addOnCpu(KernelInputs inputs, CpuPrograms.Program program) {
        KernelTarget target = program.target();
        List<Path> symbols = inputs.linkables(target).stream()
                .filter(Linkable::fits)
                .map(this::hostSymbols)
                .toList();
        addTest(target.toString(), target.folderName(), program.link(), program.objects(), symbols, List.of());
    }

    void add(Action action) {
        actions.add(action);
    }

    /** The object with the host's symbols for one of the module's libraries, or for a dependency that they do not hold. */
    Path hostSymbols(Linkable library) {
        return hostSymbols.computeIfAbsent(library.library(), name -> {
            Path object = context.roots().output().resolve("obj/.programs/" + name.replaceAll("[^\\w.]", "_") + ".o");
            add(new RegisterSymbols(context.tools(), name, List.of(library.bitcode()), List.of(), object).action());
            return object;
        });
    }

    /**
     * Plans the link and the run of a program.
     *
     * @param where the target or the runner, for the test's name
     * @param folder in {@code programs/}
     */
    void addTest(
            String where,
            String folder,
            Command link,
            List<TestFile> objects,
            List<Path> ofLibraries,
            List<String> libraries) {
        TestSource source = objects.get(0).source();
        String name = source.name() + " " + where;
        Path file = context.roots()
                .output()
                .resolve("programs/" + folder + "/" + source.name().replace('.', '_'));
        Path notes = context.roots().output().resolve("obj/.programs/" + folder + "/" + source.name());
        TestFile program = new TestFile(source, file, notes.resolve("link.json"));
        LinkProgram linking = new LinkProgram(
                link,
                context.tools().companion("llvm-readelf", "llvm", "Test programs, which -DskipTests leaves out,"),
                objects,
                ofLibraries,
                Stream.concat(libraries.stream(), plan.linkerArguments().stream())
                        .toList(),
                !plan.onGpu(),
                file);
        add(Action.of(
                        "link " + name,
                        new RunCheck(
                                linking, objects.stream().map(TestFile::verdict).toList(), program.verdict()))
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED));

        Path verdict = notes.resolve("run.json");
        RunProgram running = new RunProgram(
                program,
                plan.onGpu(),
                plan.launcher(),
                plan.environment().getOrDefault("LD_LIBRARY_PATH", ""),
                plan.environment(),
                Path.of(file + ".log"));
        Action run = Action.of("run " + name, new RunCheck(running, List.of(program.verdict()), verdict))
                .takesAbout(500);
        add(run);
        tests.computeIfAbsent(source, key -> new ArrayList<>())
                .add(new PlannedCheck(Suite.PROGRAMS, name, Optional.empty(), verdict, run));
    }

    public List<Action> actions() {
        return actions;
    }

    public List<PlannedCheck> of(TestSource source) {
        return tests.getOrDefault(source, List.of());
    }
}
