package dev.rocmbitcode.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays rows out as Markdown. */
final class Table {
    private final List<Row> rows = new ArrayList<>();

    void add(Row row) {
        rows.add(row);
    }

    String markdown() {
        StringBuilder text = new StringBuilder("| Case |");
        for (Side side : Side.values()) {
            text.append(' ').append(side.title()).append(" |");
        }
        text.append(" Ratio | Target | Result |\n|---|---:|---:|---:|---:|---|---|\n");
        rows.forEach(
                row -> text.append("| ").append(String.join(" | ", cells(row))).append(" |\n"));
        return text.toString();
    }

    private static List<String> cells(Row row) {
        List<String> cells = new ArrayList<>();
        cells.add(row.title());
        for (Side side : Side.values()) {
            cells.add(row.cells().getOrDefault(side, "-"));
        }
        cells.add(row.ratio().isPresent() ? ratio(row.ratio().getAsDouble()) : "-");
        cells.add(row.target());
        cells.add(row.verdict().text());
        return cells;
    }

    private static String ratio(double value) {
        return String.format(Locale.ROOT, value < 0.1 ? "%.3fx" : "%.2fx", value);
    }
}
