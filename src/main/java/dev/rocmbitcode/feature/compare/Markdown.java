package dev.rocmbitcode.feature.compare;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Markup;
import java.util.Collection;
import java.util.List;

/** Writes GitHub's Markdown. Users' text enters it only through {@link #code}. */
final class Markdown {
    private static final int FIRST_ROWS = 25;

    private Markdown() {}

    /** Some text on one line, in which no character is taken for markup. */
    static String code(String text) {
        String line = text.replaceAll("\\s+", " ");
        String fence = "`";
        while (line.contains(fence)) {
            fence += "`";
        }
        String gap = fence.length() > 1 ? " " : "";
        return text.isEmpty() ? "" : fence + gap + line + gap + fence;
    }

    static String list(Collection<String> items) {
        return items.stream().map(item -> "- " + item + "\n").collect(joining());
    }

    /** The rows after the first few are folded away. */
    static String table(List<String> headings, List<List<String>> rows) {
        String head = row(headings) + "|---".repeat(headings.size()) + "|\n";
        String first = head + rows.stream().limit(FIRST_ROWS).map(Markdown::row).collect(joining());
        return rows.size() <= FIRST_ROWS
                ? first
                : first + "\n<details><summary>" + Markup.number(rows.size() - FIRST_ROWS) + " more</summary>\n\n"
                        + head
                        + rows.stream().skip(FIRST_ROWS).map(Markdown::row).collect(joining()) + "\n</details>\n";
    }

    /** In a table, a bar needs its backslash even within code. */
    private static String row(List<String> cells) {
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }
}
