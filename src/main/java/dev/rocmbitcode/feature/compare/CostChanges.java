package dev.rocmbitcode.feature.compare;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.feature.test.exports.Costs;
import dev.rocmbitcode.feature.test.exports.Measure;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What has changed in the costs of one library on one GPU. */
record CostChanges(String library, String gpu, List<Row> rows) {
    private static final String ALL_CODE = "all code in common";

    /** The figures of an export, or of all code. The name is Markdown. */
    record Row(String name, List<Figure> figures) {
        boolean hasChanged() {
            return figures.stream().anyMatch(Figure::hasChanged);
        }

        double weight() {
            return figures.stream().mapToDouble(Figure::weight).max().orElse(0);
        }
    }

    static CostChanges of(String library, String gpu, Costs before, Costs after) {
        List<Row> rows = new ArrayList<>();
        after.exports().forEach((symbol, now) -> {
            Costs.Cost old = before.exports().get(symbol);
            if (old != null) {
                rows.add(new Row(
                        Markdown.code(now.usage().shown()),
                        Stream.of(Measure.values())
                                .map(measure -> Figure.of(measure, old, now))
                                .toList()));
            }
        });
        rows.sort(Comparator.comparingDouble(Row::weight).reversed());
        // The exports that came or went are not growth, but the functions that the others call are.
        rows.add(
                0,
                new Row(
                        ALL_CODE,
                        List.of(new Figure(
                                Measure.CODE,
                                codeInCommon(before, after),
                                codeInCommon(after, before),
                                false,
                                false))));
        return new CostChanges(library, gpu, rows);
    }

    private static long codeInCommon(Costs side, Costs other) {
        long own = side.exports().entrySet().stream()
                .filter(entry -> !other.exports().containsKey(entry.getKey())
                        && entry.getValue().function().equals(entry.getKey()))
                .mapToLong(entry -> Math.max(0, entry.getValue().usage().codeBytes()))
                .sum();
        return side.codeBytes() == Usage.UNKNOWN ? Usage.UNKNOWN : side.codeBytes() - own;
    }

    String title() {
        return Markdown.code(library) + " on " + Markdown.code(gpu);
    }

    List<Row> changed() {
        return rows.stream().filter(Row::hasChanged).toList();
    }

    List<String> excesses(Growth limit) {
        return rows.stream()
                .flatMap(row -> row.figures.stream()
                        .filter(figure -> figure.exceeds(limit))
                        .map(figure -> title() + ", " + row.name + ": " + figure.measure() + " " + figure))
                .toList();
    }

    /** It has a column only for a measure that has changed. */
    String table() {
        List<Row> changed = changed();
        List<Measure> measures = changed.stream()
                .flatMap(row -> row.figures.stream())
                .filter(Figure::hasChanged)
                .map(Figure::measure)
                .distinct()
                .sorted()
                .toList();
        return Markdown.table(
                Stream.concat(Stream.of("Export"), measures.stream().map(Measure::toString))
                        .toList(),
                changed.stream()
                        .map(row -> Stream.concat(
                                        Stream.of(row.name),
                                        measures.stream()
                                                .map(measure -> row.figures.stream()
                                                        .filter(figure ->
                                                                figure.measure() == measure && figure.hasChanged())
                                                        .map(Figure::toString)
                                                        .collect(joining())))
                                .toList())
                        .toList());
    }
}
