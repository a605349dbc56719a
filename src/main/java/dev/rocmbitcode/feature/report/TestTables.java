package dev.rocmbitcode.feature.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.feature.test.LastRun;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The tests and their findings. */
record TestTables(Optional<LastRun> run) {
    /** Those that did not pass come first, then those with warnings. The others are folded away. */
    Markup html() {
        if (run.isEmpty()) {
            return Markup.of("p").text("None has run on these files. Run mvn test rocm-bitcode:report.");
        }
        List<LastRun.Row> tests = run.get().tests();
        Map<Boolean, List<LastRun.Row>> notable = tests.stream()
                .sorted(Comparator.comparing(test -> test.status() != Verdict.Status.FAILED))
                .collect(Collectors.partitioningBy(test -> test.status() != Verdict.Status.SKIPPED
                        && (test.status() != Verdict.Status.PASSED
                                || !test.message().isEmpty())));
        Markup all = Markup.of("div")
                .add(Markup.of("p")
                        .text(tests.stream()
                                .collect(groupingBy(TestTables::outcome, TreeMap::new, Collectors.counting()))
                                .entrySet()
                                .stream()
                                .map(count -> count.getValue() + " " + count.getKey())
                                .collect(joining(", ", "", "."))));
        List<LastRun.Row> shown = notable.getOrDefault(true, List.of());
        if (!shown.isEmpty()) {
            all.add(table(shown));
        }
        return all.add(Markup.of("details")
                .add(Markup.of("summary").text("The tests with nothing to report"))
                .add(table(notable.getOrDefault(false, List.of()))));
    }

    private static String outcome(LastRun.Row test) {
        return test.status() == Verdict.Status.PASSED && !test.message().isEmpty()
                ? "passed with warnings"
                : test.status().name().toLowerCase(Locale.ROOT);
    }

    private static Markup table(List<LastRun.Row> tests) {
        Markup body = Markup.of("tbody");
        tests.forEach(test -> body.add(Markup.of("tr")
                .add(Markup.of("td").text(test.suite()))
                .add(Markup.of("td").text(test.name()))
                .add(Markup.of("td", test.status() == Verdict.Status.FAILED ? "notable" : "")
                        .text(outcome(test)))
                .add(Markup.of("td", "code message").text(test.message()))));
        return Tables.framed(Markup.of("table", "tests")
                .add(Markup.of("thead").add(Tables.headings("Suite", "Test", "Result", "Findings")))
                .add(body));
    }
}
