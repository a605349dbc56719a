package dev.rocmbitcode.feature.test.programs;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.feature.test.cpu.CpuPrograms;
import dev.rocmbitcode.feature.test.kernels.KernelInputs;
import dev.rocmbitcode.feature.test.kernels.KernelTarget;
import dev.rocmbitcode.feature.test.kernels.OwnSettings;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Twin;
import dev.rocmbitcode.pipeline.host.RegisterSymbols;
import dev.rocmbitcode.pipeline.hsaco.Linkable;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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

    private final Map<String, TestFile> linked = new HashMap<>();
    private final List<Counted> counted = new ArrayList<>();

    /**
     * A run that counts for coverage.
     *
     * @param units the program's own device code
     * @param counts what the run writes
     */
    public record Counted(TestProgram program, KernelTarget target, List<TestFile> units, Path counts) {}

    public ProgramChecks(Pipeline pipeline, TestTargets gpus, ProgramPlan plan) {
        this.context = pipeline.context();
        this.plan = plan;
        pipeline.libraries()
                .forEach(library ->
                        hostSymbols.put(library.name(), pipeline.hostSymbols().of(library)));
        if (plan.sources().isEmpty() || !context.toolchain().hasHip()) {
            return;
        }
        Planner planner = plan.onGpu()
                ? new GpuPrograms(pipeline, this)::plan
                : onCpu(new CpuPrograms(pipeline, plan.runner().watching(), actions::add));
        // A file that is a program by itself shares its precompiled headers with the others of its library.
        Map<OwnSettings, Map<TestSource, TestProgram>> groups = new LinkedHashMap<>();
        plan.programs()
                .forEach(program -> groups.computeIfAbsent(program.settings(), key -> new LinkedHashMap<>())
                        .put(program.test(), program));
        groups.forEach((settings, programs) -> KernelInputs.forEachGroup(
                pipeline,
                gpus,
                List.copyOf(programs.keySet()),
                Suite.PROGRAMS,
                (inputs, tests) -> planner.plan(
                        inputs.with(settings), tests.stream().map(programs::get).toList())));
    }

    private interface Planner {
        void plan(KernelInputs inputs, List<TestProgram> programs);
    }

    private Planner onCpu(CpuPrograms cpu) {
        return (inputs, programs) -> {
            Map<TestSource, List<TestSource>> sources = new LinkedHashMap<>();
            programs.forEach(program -> sources.put(program.test(), program.sources()));
            for (CpuPrograms.Program built : cpu.plan(inputs, sources)) {
                KernelTarget target = built.target();
                List<Path> symbols = inputs.linkables(target).stream()
                        .filter(Linkable::fits)
                        .map(this::hostSymbols)
                        .toList();
                TestProgram program = programs.stream()
                        .filter(each -> each.test().equals(built.test()))
                        .findFirst()
                        .orElseThrow();
                addTest(
                        program,
                        target.toString(),
                        target.folderName(),
                        built.link(),
                        built.objects(),
                        symbols,
                        List.of());
                counts(program, target.folderName())
                        .ifPresent(file -> counted.add(new Counted(program, target, built.units(), file)));
            }
        };
    }

    void add(Action action) {
        actions.add(action);
    }

    /** The object with the host's symbols for one of the module's libraries, or for a dependency that they do not hold. */
    Path hostSymbols(Linkable library) {
        return hostSymbols.computeIfAbsent(library.library(), name -> {
            Path object = context.layout().own().resolve("obj/.programs/" + name.replaceAll("[^\\w.]", "_") + ".o");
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
            TestProgram test,
            String where,
            String folder,
            Command link,
            List<TestFile> objects,
            List<Path> ofLibraries,
            List<String> libraries) {
        TestSource source = test.test();
        String name = source.name() + " " + where;
        Path file = context.layout().own().resolve("programs/" + folder + "/" + test.fileName());
        Path notes = context.layout().own().resolve("obj/.programs/" + folder + "/" + source.name());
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

        linked.put(name, program);
        Path verdict = notes.resolve("run.json");
        RunProgram running = new RunProgram(
                context.tools(),
                program,
                test.running(),
                plan.onGpu(),
                plan.runner(),
                plan.launcher(),
                plan.environment().getOrDefault("LD_LIBRARY_PATH", ""),
                plan.environment(),
                Path.of(file + ".log"),
                counts(test, folder));
        Action run = Action.of("run " + name, new RunCheck(running, List.of(program.verdict()), verdict))
                .takesAbout(500);
        add(run);
        tests.computeIfAbsent(source, key -> new ArrayList<>())
                .add(new PlannedCheck(Suite.PROGRAMS, name, Optional.empty(), verdict, run));
    }

    private Optional<Path> counts(TestProgram program, String folder) {
        return Optional.of(context.layout().own().resolve("counts/" + folder + "/" + program.fileName()))
                .filter(file -> context.twin() == Twin.COVERAGE);
    }

    /** The program that a test runs. */
    public TestFile program(PlannedCheck test) {
        return requireNonNull(linked.get(test.name()));
    }

    public List<Counted> counted() {
        return counted;
    }

    public List<Action> actions() {
        return actions;
    }

    public List<PlannedCheck> of(TestSource source) {
        return tests.getOrDefault(source, List.of());
    }
}
