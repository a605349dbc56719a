package dev.rocmbitcode.maven.goal;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.build.Diagnostics;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugin.logging.Log;

/** Turns test results into a short log. What several targets have in common is said once. */
record TestLog(Log log) {

    void summarize(List<TestResult> results) {
        grouped(results, Verdict.Status.PASSED).forEach(log::warn);
        grouped(results, Verdict.Status.UNSUPPORTED).forEach(log::warn);
        grouped(results, Verdict.Status.SKIPPED).forEach(log::debug);
        results.stream()
                .filter(result -> result.suite() == Suite.BUDGETS && result.is(Verdict.Status.SKIPPED))
                .forEach(result -> log.info("Skipped: " + result.verdict().message()));
        long unsupported = TestResult.count(results, Verdict.Status.UNSUPPORTED);
        log.info("Tests run: " + results.size() + ", Failures: " + TestResult.count(results, Verdict.Status.FAILED)
                + ", Skipped: " + TestResult.count(results, Verdict.Status.SKIPPED)
                + (unsupported == 0 ? "" : ", Unsupported: " + unsupported));
    }

    /** A message that lists all failed tests, or empty if none failed. */
    static Optional<String> failures(List<TestResult> results) {
        long count = TestResult.count(results, Verdict.Status.FAILED);
        return count == 0
                ? Optional.empty()
                : Optional.of(count + " of " + results.size() + " tests failed.\n\n"
                        + String.join("\n\n", grouped(results, Verdict.Status.FAILED)));
    }

    private static List<String> grouped(List<TestResult> results, Verdict.Status status) {
        Map<String, List<TestResult>> groups = new LinkedHashMap<>();
        for (TestResult result : results) {
            String message = result.verdict().message();
            if (result.is(status) && !message.isEmpty()) {
                groups.computeIfAbsent(Diagnostics.forAnyTarget(message), key -> new ArrayList<>())
                        .add(result);
            }
        }
        return groups.values().stream()
                .map(group -> group.stream().map(TestResult::name).collect(joining(", ")) + ":\n"
                        + group.get(0).verdict().message())
                .toList();
    }
}
