package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.model.library.GpuTarget;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One line of a report.
 *
 * @param target the GPU that its figures are for, if it has any
 */
public record TestResult(Suite suite, String name, Optional<GpuTarget> target, Verdict verdict, Duration time) {

    /** A result for which no action ran, so that it has no target and no duration. */
    public static TestResult of(Suite suite, String name, Verdict verdict) {
        return new TestResult(suite, name, Optional.empty(), verdict, Duration.ZERO);
    }

    public boolean is(Verdict.Status status) {
        return verdict.status() == status;
    }

    public static long count(List<TestResult> results, Verdict.Status status) {
        return results.stream().filter(result -> result.is(status)).count();
    }

    public TestResult with(Verdict other) {
        return new TestResult(suite, name, target, other, time);
    }

    /** A result for each of a program's cases, and its own if that has more to say. */
    public Stream<TestResult> byCase() {
        Stream<TestResult> cases = verdict.cases().stream()
                .map(each -> new TestResult(
                        suite,
                        name + " " + each.name(),
                        target,
                        each.verdict(),
                        Duration.ofMillis(each.milliseconds())));
        return verdict.cases().isEmpty() || !verdict.message().isEmpty()
                ? Stream.concat(cases, Stream.of(this))
                : cases;
    }
}
