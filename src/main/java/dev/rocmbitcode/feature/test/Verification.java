package dev.rocmbitcode.feature.test;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.api.ApiCheck;
import dev.rocmbitcode.feature.test.api.RecordLayouts;
import dev.rocmbitcode.feature.test.budgets.Budgets;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.consumers.ConsumerCheck;
import dev.rocmbitcode.feature.test.coverage.CountingRuns;
import dev.rocmbitcode.feature.test.coverage.Coverage;
import dev.rocmbitcode.feature.test.exports.ExportPasses;
import dev.rocmbitcode.feature.test.kernels.KernelChecks;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.feature.test.programs.ProgramChecks;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.plan.Preflight;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds a module's tests to its graph, and reads what they found. */
public final class Verification implements GraphExtension {

    private final Pipeline pipeline;
    private final TestPlan plan;
    private final KernelChecks kernels;
    private final ProgramChecks programs;
    private final List<Scope> scopes = new ArrayList<>();
    private final boolean withLayouts;
    private final List<PlannedCheck> tests = new ArrayList<>();

    public Verification(Pipeline pipeline, TestPlan plan) throws IOException {
        this.pipeline = pipeline;
        this.plan = plan;
        plan.gpus()
                .named()
                .forEach(id -> Preflight.requireProcessor(
                        "<testTargets>", id, pipeline.context().toolchain()));
        ExportPasses passes = new ExportPasses(pipeline, plan.gpus(), plan.skippedExports());
        tests.addAll(passes.tests());

        // Plan the kernels of all tiers, so that a quick run does not delete the other tiers' outputs as obsolete.
        kernels = new KernelChecks(pipeline, plan.gpus(), plan.sources());
        selectedKernels().forEach(test -> tests.add(test.planned()));
        programs = new ProgramChecks(pipeline, plan.gpus(), plan.programs());
        plan.programs().sources().stream()
                .filter(this::isSelected)
                .forEach(source -> tests.addAll(programs.of(source)));

        List<PlannedCheck> others = new ArrayList<>();
        plan.consumers().forEach(consumer -> others.addAll(ConsumerCheck.plan(pipeline, consumer)));
        withLayouts = plan.apiBaseline().filter(ApiCheck::hasLayouts).isPresent();
        if (plan.apiBaseline().isPresent()) {
            others.add(ApiCheck.plan(pipeline, plan.apiBaseline().get(), withLayouts));
        }
        tests.addAll(others);

        List<Action> actions = new ArrayList<>(kernels.actions());
        others.forEach(test -> actions.add(test.action()));
        if (withLayouts) {
            scopes.addAll(RecordLayouts.plan(pipeline).scopes());
        }
        scopes.addAll(List.of(
                passes.scope(),
                new Scope("test", actions),
                new Scope("programs " + (plan.programs().onGpu() ? "gpu" : "cpu"), programs.actions())));
    }

    private boolean isSkipped(Suite suite) {
        return plan.skippedSuites().contains(suite);
    }

    private boolean isSelected(TestSource source) {
        return plan.reasonToSkip(source).isEmpty();
    }

    private Stream<KernelChecks.KernelTest> selectedKernels() {
        return plan.sources().stream().filter(this::isSelected).flatMap(source -> kernels.of(source).stream());
    }

    @Override
    public List<Scope> scopes() {
        return scopes;
    }

    /** The verdicts of the tests in the chosen tier. */
    @Override
    public List<Path> wanted() {
        return tests.stream()
                .filter(test -> !isSkipped(test.suite()))
                .map(PlannedCheck::verdict)
                .toList();
    }

    /** Runs the tests.  */
    public List<TestResult> run(Build build, Notices notices) throws IOException {
        if (plan.apiBaseline().isPresent() && !withLayouts && !isSkipped(Suite.API)) {
            notices.infoOnce("The API baseline holds no layouts, so structures are not compared with it");
        }
        Map<PlannedCheck, TestResult> measured = measured(build.finish(this));
        List<TestResult> results = List.copyOf(measured.values());
        Optional<TwinPrograms> twins = TwinPrograms.plan(pipeline, plan, results);
        if (twins.isPresent()) {
            results = twins.get().reword(build, results, notices);
        }
        if (plan.runsAllPrograms()) {
            plan.hazards().idle(results).forEach(notices::warnOnce);
        }
        return judged(plan.hazards().apply(results), measured);
    }

    /** The verdicts, with durations taken from the build's events. */
    private Map<PlannedCheck, TestResult> measured(List<Event> events) throws IOException {
        Map<Path, Duration> times = new HashMap<>();
        events.forEach(event -> event.action().outputs().forEach(file -> times.put(file, event.duration())));
        Map<PlannedCheck, TestResult> measured = new LinkedHashMap<>();
        for (PlannedCheck test : tests) {
            Duration time = times.getOrDefault(test.verdict(), Duration.ZERO);
            measured.put(test, new TestResult(test.suite(), test.name(), test.target(), verdict(test), time));
        }
        return measured;
    }

    private List<TestResult> judged(List<TestResult> ran, Map<PlannedCheck, TestResult> measured) {
        List<TestResult> results = new ArrayList<>();
        Budgets budgets = isSkipped(Suite.BUDGETS) ? new Budgets(List.of()) : plan.budgets();
        if (!budgets.equals(plan.budgets())) {
            results.add(TestResult.of(
                    Suite.BUDGETS, "budgets", Verdict.skipped("No <budget> is checked: " + TestPlan.SKIPPED_SUITE)));
        }
        ran.stream().flatMap(TestResult::byCase).forEach(result -> results.add(budgets.apply(strict(result))));
        for (TestSource source : plan.sources()) {
            untested(Suite.KERNELS, source, kernels.of(source).stream().map(KernelChecks.KernelTest::planned), measured)
                    .ifPresent(results::add);
        }
        for (TestSource source : plan.programs().sources()) {
            untested(Suite.PROGRAMS, source, programs.of(source).stream(), measured)
                    .ifPresent(results::add);
        }
        boolean complete = !isSkipped(Suite.EXPORTS)
                && plan.sources().stream().allMatch(this::isSelected)
                && measured.values().stream()
                        .noneMatch(result -> result.suite() != Suite.PROGRAMS && result.is(Verdict.Status.FAILED));
        results.addAll(budgets.idle(
                List.copyOf(measured.values()),
                complete,
                pipeline.context().toolchain().processors()));
        return results;
    }

    private Verdict verdict(PlannedCheck test) throws IOException {
        return isSkipped(test.suite()) ? Verdict.skipped(TestPlan.SKIPPED_SUITE) : RunCheck.read(test.verdict());
    }

    private TestResult strict(TestResult result) {
        Verdict verdict = result.verdict();
        return result.is(Verdict.Status.UNSUPPORTED) && plan.programs().unsupportedFails()
                ? result.with(Verdict.failed("ifProgramUnsupported is fail. " + verdict.message())
                        .printing(verdict.output()))
                : result;
    }

    /** A result for a source of which no test ran. */
    private Optional<TestResult> untested(
            Suite suite, TestSource source, Stream<PlannedCheck> its, Map<PlannedCheck, TestResult> measured) {
        Optional<Verdict> verdict = plan.reasonToSkip(source).map(Verdict::skipped);
        Toolchain toolchain = pipeline.context().toolchain();
        if (verdict.isEmpty() && source.language() == Language.HIP && !toolchain.hasHip()) {
            verdict = Optional.of(Verdict.failed("It is HIP, and " + toolchain
                    + " has no ROCm. Choose one with -Drocm.path or <toolchainArtifact>, or leave it out with -Drocm.skipSuites="
                    + suite + "."));
        } else if (verdict.isEmpty()
                && its.allMatch(test -> requireNonNull(measured.get(test)).is(Verdict.Status.SKIPPED))) {
            verdict = Optional.of(
                    Verdict.failed(
                            "The libraries that it calls have no target and version in common, so it is never tested. Give them one in <gpuTargets> and <codeObjectVersions>."));
        }
        return verdict.map(each -> TestResult.of(suite, source.name(), each));
    }

    /** Runs the programs once more to count what they reach, if that is asked for. */
    public Optional<Coverage> measureCoverage(Build build) throws IOException {
        if (!plan.coverage().isOn()) {
            return Optional.empty();
        }
        CountingRuns runs = new CountingRuns(pipeline, plan.gpus(), plan.programs(), this::isSelected);
        build.finish(runs);
        return Optional.of(runs.read());
    }

    /** Makes test/ hold the code objects of the tests that passed, and no others. */
    public GraphExtension codeObjects(List<TestResult> results) {
        Set<String> passed = results.stream()
                .filter(result -> result.suite() == Suite.KERNELS && result.is(Verdict.Status.PASSED))
                .map(TestResult::name)
                .collect(Collectors.toSet());
        Scope copies = new Scope(
                "test-code-objects",
                selectedKernels()
                        .filter(test -> passed.contains(test.planned().name()))
                        .map(KernelChecks.KernelTest::publish)
                        .toList());
        return new GraphExtension.Some(
                Stream.concat(scopes.stream(), Stream.of(copies)).toList(), copies.outputs());
    }
}
