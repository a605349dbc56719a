package dev.rocmbitcode.feature.test;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.check.Finding;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.feature.test.programs.ProgramChecks;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Twin;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Builds the programs again for the user's sake: with the libraries' source lines, which the files in {@code lib/} may lack, or in a Debug build with no
 * optimization. A program in which the runner found something runs once more as that twin. This only supplies words and a program to debug. Whether a
 * program passes is decided with the real files.
 */
final class TwinPrograms implements GraphExtension {
    private final Pipeline pipeline;
    private final Twin kind;
    private final List<Action> actions = new ArrayList<>();
    private final SortedMap<String, Path> verdicts = new TreeMap<>();
    private final SortedMap<String, TestFile> forDebugging = new TreeMap<>();

    private TwinPrograms(Pipeline pipeline, TestPlan plan, Twin kind, Set<String> found) {
        this.pipeline = pipeline;
        this.kind = kind;
        ProgramChecks programs = new ProgramChecks(pipeline.twin(kind, actions::add), plan.gpus(), plan.programs());
        actions.addAll(programs.actions());
        for (TestSource source : plan.programs().sources()) {
            for (PlannedCheck test : programs.of(source)) {
                if (found.contains(test.name())) {
                    verdicts.put(test.name(), test.verdict());
                }
                if (kind == Twin.DEBUG && plan.reasonToSkip(source).isEmpty()) {
                    forDebugging.put(test.name(), programs.program(test));
                }
            }
        }
    }

    /** Nothing, if no twin is needed. */
    static Optional<TwinPrograms> plan(Pipeline pipeline, TestPlan plan, List<TestResult> results) {
        Set<String> found = results.stream()
                .filter(result -> result.verdict().findings().stream()
                        .anyMatch(finding -> plan.hazards().shows(finding)
                                && !finding.check().equals("leaks")))
                .map(TestResult::name)
                .collect(toSet());
        if (plan.programs().onGpu() || results.stream().noneMatch(result -> result.suite() == Suite.PROGRAMS)) {
            return Optional.empty();
        }
        if (pipeline.testedFiles().stream().anyMatch(PublishedFile::isForDebugging)) {
            return Optional.of(new TwinPrograms(pipeline, plan, Twin.DEBUG, found));
        }
        return found.isEmpty() || pipeline.published().stream().allMatch(PublishedFile::hasDebugInfo)
                ? Optional.empty()
                : Optional.of(new TwinPrograms(pipeline, plan, Twin.LINES, found));
    }

    @Override
    public List<Scope> scopes() {
        return List.of(new Scope("programs " + kind.name().toLowerCase(Locale.ROOT), actions));
    }

    @Override
    public List<Path> wanted() {
        return Stream.concat(
                        verdicts.values().stream(),
                        forDebugging.values().stream().map(TestFile::verdict))
                .toList();
    }

    /** Builds and runs the twins, and returns the results in their words. */
    List<TestResult> reword(Build build, List<TestResult> results, Notices notices) throws IOException {
        try {
            build.finish(this);
        } catch (BuildException failure) {
            notices.warnOnce("Messages and a debugger lack the libraries' lines, since those do not build with "
                    + String.join(" ", kind.arguments()) + ": " + failure.getMessage());
            return results;
        }
        List<TestResult> reworded = new ArrayList<>();
        for (TestResult result : results) {
            Path file = result.suite() == Suite.PROGRAMS ? verdicts.get(result.name()) : null;
            Verdict second = file == null ? result.verdict() : RunCheck.read(file);
            reworded.add(result.with(inWordsOf(second, result.verdict())));
            TestFile program = result.is(Verdict.Status.PASSED) ? forDebugging.get(result.name()) : null;
            if (program != null && RunCheck.read(program.verdict()).status() == Verdict.Status.FAILED) {
                notices.warnOnce(result.name() + " does not build unoptimized, for a debugger: "
                        + RunCheck.read(program.verdict()).message());
            }
        }
        forDebugging.values().stream()
                .limit(1)
                .forEach(program -> notices.infoOnce("The programs to debug are such as "
                        + pipeline.context().roots().project().relativize(program.file())));
        return reworded;
    }

    /** A twin may bring out other hazards than the real files, or fewer. So none is added, and none is lost. */
    private Verdict inWordsOf(Verdict twin, Verdict real) {
        if (!outcome(twin).equals(outcome(real))) {
            return real;
        }
        if (kind == Twin.LINES) {
            Map<String, Long> found = countsByCheck(twin);
            Map<String, Long> wanted = countsByCheck(real);
            return found.keySet().equals(wanted.keySet())
                            && wanted.entrySet().stream()
                                    .allMatch(each -> found.getOrDefault(each.getKey(), 0L) >= each.getValue())
                    ? twin
                    : real;
        }
        // A Debug build's own findings have their lines, and only lack the better program to debug.
        return twin.finding(real.findings().stream()
                .map(finding -> twin.findings().stream()
                        .filter(other -> other.place().equals(finding.place()))
                        .findFirst()
                        .map(other ->
                                new Finding(finding.identity(), finding.count(), finding.text(), other.debugger()))
                        .orElse(finding))
                .toList());
    }

    private static Map<String, Long> countsByCheck(Verdict verdict) {
        return verdict.findings().stream().collect(groupingBy(Finding::check, counting()));
    }

    private static List<Object> outcome(Verdict verdict) {
        return List.of(
                verdict.status(),
                verdict.cases().stream()
                        .map(each -> List.of(each.name(), each.verdict().status()))
                        .toList());
    }
}
