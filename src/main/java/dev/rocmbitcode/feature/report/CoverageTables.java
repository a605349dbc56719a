package dev.rocmbitcode.feature.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.feature.test.coverage.Counts;
import dev.rocmbitcode.feature.test.coverage.Coverage;
import dev.rocmbitcode.feature.test.coverage.FileCounts;
import java.util.List;
import java.util.Map;

/** What the test programs reached: a summary, and each source with its counts. */
record CoverageTables(Coverage coverage, Findings findings) {
    Markup html() {
        Counts merged = coverage.merged();
        Markup summary = Markup.of("tbody").add(row("All targets", merged));
        coverage.targets().forEach((target, counts) -> summary.add(row(target, counts)));
        Markup all = Markup.of("div")
                .add(Tables.framed(Markup.of("table")
                        .add(Markup.of("thead").add(Tables.headings("Target", "Lines", "Branches")))
                        .add(summary)));
        if (!coverage.idleExports().isEmpty()) {
            all.add(Markup.of("h3").text("Exports that no program ran"))
                    .add(Markup.of("p", "code message")
                            .text(coverage.idleExports().stream()
                                    .map(findings::name)
                                    .sorted()
                                    .collect(joining("\n"))));
        }
        all.add(Markup.of("h3").text("Sources"));
        merged.files()
                .forEach((name, counts) -> all.add(Markup.of("details")
                        .add(Markup.of("summary")
                                .text(name + ": lines " + counts.lineShare() + ", branches " + counts.branchShare()))
                        .add(source(name, counts))));
        return all;
    }

    private static Markup row(String name, Counts counts) {
        return Markup.of("tr")
                .add(Markup.of("td").text(name))
                .add(Markup.of("td").text(counts.lines()))
                .add(Markup.of("td").text(counts.branches()));
    }

    private Markup source(String name, FileCounts counts) {
        Markup head = Tables.headings("Line");
        coverage.targets().keySet().forEach(target -> head.add(Markup.of("th").text(target)));
        head.add(Markup.of("th").text("True / false")).add(Markup.of("th").text("Source"));
        Map<Integer, List<FileCounts.Branch>> branches =
                counts.branches().stream().collect(groupingBy(FileCounts.Branch::line));
        Markup body = Markup.of("tbody");
        List<String> lines = coverage.sources().getOrDefault(name, "").lines().toList();
        for (int number = 1; number <= lines.size(); number++) {
            List<FileCounts.Branch> own = branches.getOrDefault(number, List.of());
            Long count = counts.lines().get(number);
            boolean isPartial = own.stream().anyMatch(branch -> branch.taken() == 0 || branch.notTaken() == 0);
            Markup row = Markup.of("tr", count == null ? "" : count == 0 ? "missed" : isPartial ? "partial" : "reached")
                    .add(Markup.of("td", "number").text(number));
            for (Counts target : coverage.targets().values()) {
                FileCounts file = target.files().get(name);
                Long threads = file == null ? null : file.lines().get(number);
                row.add(Markup.of("td", "number").text(threads == null ? "" : Markup.number(threads)));
            }
            body.add(row.add(Markup.of("td", "number")
                            .text(own.stream()
                                    .map(branch ->
                                            Markup.number(branch.taken()) + " / " + Markup.number(branch.notTaken()))
                                    .collect(joining("; "))))
                    .add(Markup.of("td", "text").text(lines.get(number - 1))));
        }
        return Tables.framed(Markup.of("table", "source code")
                .add(Markup.of("thead").add(head))
                .add(body));
    }
}
