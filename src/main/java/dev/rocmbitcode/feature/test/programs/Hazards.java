package dev.rocmbitcode.feature.test.programs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.feature.test.check.Finding;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the hazards that programs have met into their verdicts. This comes after the runs, so changing how they are judged runs nothing again. */
public final class Hazards {
    private final boolean fail;
    private final List<Suppression> suppressions;

    public Hazards(@Nullable String ifHazardFound, @Nullable List<String> suppressHazards) {
        fail = Values.choice("ifHazardFound", ifHazardFound, "warn", "fail").equals("fail");
        suppressions =
                Values.list(suppressHazards).stream().map(Suppression::read).toList();
    }

    public boolean isDefault() {
        return !fail && suppressions.isEmpty();
    }

    /** Whether the user is told of a finding, as a hazard or as the end of its program. */
    public boolean shows(Finding finding) {
        return !isHazard(finding) || suppressions.stream().noneMatch(suppression -> suppression.matches(finding));
    }

    private static boolean isHazard(Finding finding) {
        return RunnerOptions.HAZARDS.contains(finding.check());
    }

    /** The first result with a hazard has all of its message, and the count for all results. The others only name it. */
    public List<TestResult> apply(List<TestResult> results) {
        Map<String, Long> counts =
                results.stream().flatMap(this::shown).collect(toMap(Finding::place, Finding::count, Long::sum));
        Map<String, String> shownBy = new HashMap<>();
        List<TestResult> judged = new ArrayList<>();
        for (TestResult result : results) {
            StringJoiner text = new StringJoiner("\n");
            Set<String> places = new HashSet<>();
            shown(result).filter(finding -> places.add(finding.place())).forEach(finding -> {
                String first = shownBy.putIfAbsent(finding.place(), result.name());
                long count = counts.getOrDefault(finding.place(), 1L);
                text.add(
                        first != null
                                ? "Hazard (" + finding.check() + ")" + firstCall(finding) + ", as in " + first + "."
                                : "Hazard (" + finding.check() + ", "
                                        + (count == 1 ? "once" : Markup.number(count) + " times") + "): "
                                        + finding.text() + (fail ? finding.howToStop() : ""));
            });
            judged.add(
                    text.length() == 0 ? result : result.with(with(result.verdict(), Job.shortened(text.toString()))));
        }
        return judged;
    }

    private Stream<Finding> shown(TestResult result) {
        return result.verdict().findings().stream().filter(finding -> isHazard(finding) && shows(finding));
    }

    private static String firstCall(Finding finding) {
        return finding.text()
                .lines()
                .skip(1)
                .limit(1)
                .filter(line -> line.startsWith("    at "))
                .map(line -> " " + line.strip())
                .collect(joining());
    }

    /** A failure with no message is that of some cases, which have their own results. */
    private Verdict with(Verdict verdict, String hazards) {
        boolean isOwn = !verdict.message().isEmpty();
        Verdict.Status status = fail ? Verdict.Status.FAILED : isOwn ? verdict.status() : Verdict.Status.PASSED;
        String start = isOwn ? verdict.message() + "\n" : "";
        String reason = fail && !(isOwn && verdict.status() == Verdict.Status.FAILED) ? "ifHazardFound is fail.\n" : "";
        return new Verdict(
                status,
                start + reason + hazards,
                verdict.usages(),
                verdict.output(),
                verdict.cases(),
                verdict.findings());
    }

    /** A warning for each suppression that matches no hazard. */
    public List<String> idle(List<TestResult> results) {
        return suppressions.stream()
                .filter(suppression -> results.stream()
                        .flatMap(result -> result.verdict().findings().stream())
                        .filter(Hazards::isHazard)
                        .noneMatch(suppression::matches))
                .map(
                        suppression -> "'" + suppression.written()
                                + "' in <suppressHazards> matches no hazard of this run. Name a function or a file as a hazard's message does, or a whole check as in leaks:*, or remove it.")
                .toList();
    }
}
