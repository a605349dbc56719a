package dev.rocmbitcode.feature.compare;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.feature.test.api.ApiChanges;
import dev.rocmbitcode.feature.test.api.LayoutChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The Markdown of a comparison. A section with nothing to say is left out.
 *
 * @param files how many the module has. A change that all have does not list them
 * @param notes Markdown on what else differs, such as the GPUs
 */
record ComparisonPage(
        String baseline,
        int files,
        ApiChanges api,
        List<CostChanges> costs,
        List<String> notes,
        List<String> leftOut,
        List<String> excesses) {
    private static final int MOST_EXCESSES = 25;

    String text() {
        StringBuilder page =
                new StringBuilder("## Compared with " + Markdown.code(baseline) + "\n\n" + summary() + "\n");
        List<String> remarks = Stream.concat(
                        api.removedLibraries().stream()
                                .map(name -> "The library " + Markdown.code(name) + " was removed."),
                        notes.stream())
                .toList();
        page.append(remarks.isEmpty() ? "" : "\n" + Markdown.list(remarks));
        section(page, "Beyond the limit on growth", Markdown.list(firstExcesses()));
        section(
                page,
                "Exports",
                api.exports().isEmpty()
                        ? ""
                        : Markdown.table(
                                List.of("Export", "Change", "Before", "After", "In"),
                                api.exports().entrySet().stream()
                                        .sorted(Comparator.comparing(
                                                entry -> kind(entry.getKey()), Comparator.reverseOrder()))
                                        .map(entry -> List.of(
                                                Markdown.code(entry.getKey().name()),
                                                kind(entry.getKey()),
                                                Markdown.code(entry.getKey().before()),
                                                Markdown.code(entry.getKey().after()),
                                                where(entry.getValue())))
                                        .toList()));
        api.layouts()
                .forEach((change, reach) -> section(
                        page,
                        "Layout of " + Markdown.code(change.structure()),
                        "Callers that were compiled with the baseline break. It is used by "
                                + reach.users(Markdown::code) + ", in " + where(reach.files()) + ".\n\n"
                                + Markdown.table(
                                        List.of("Member", "Before", "After"),
                                        change.differences().stream()
                                                .map(each -> Stream.of(each.what(), each.before(), each.after())
                                                        .map(Markdown::code)
                                                        .toList())
                                                .toList())));
        costs.stream()
                .filter(each -> !each.changed().isEmpty())
                .forEach(each -> section(page, each.title(), each.table()));
        section(page, "Not compared", Markdown.list(leftOut));
        return page.toString();
    }

    List<String> firstExcesses() {
        return excesses.size() <= MOST_EXCESSES
                ? excesses
                : Stream.concat(
                                excesses.stream().limit(MOST_EXCESSES),
                                Stream.of("and " + (excesses.size() - MOST_EXCESSES) + " more"))
                        .toList();
    }

    String summary() {
        List<String> parts = new ArrayList<>();
        count(parts, api.removedLibraries().size(), "library removed", "libraries removed");
        for (String kind : List.of("added", "removed", "changed")) {
            count(
                    parts,
                    api.exports().keySet().stream()
                            .filter(export -> kind(export).equals(kind))
                            .count(),
                    "export " + kind,
                    "exports " + kind);
        }
        count(
                parts,
                api.layouts().keySet().stream()
                        .map(LayoutChange::structure)
                        .distinct()
                        .count(),
                "structure with another layout",
                "structures with another layout");
        count(
                parts,
                costs.stream()
                        .filter(each -> !each.changed().isEmpty())
                        .map(CostChanges::gpu)
                        .distinct()
                        .count(),
                "GPU with other costs",
                "GPUs with other costs");
        if (parts.isEmpty()) {
            return "No export, layout or cost has changed"
                    + (leftOut.isEmpty() ? "." : ", as far as they were compared.");
        }
        return String.join(", ", parts) + ".";
    }

    private static void count(List<String> parts, long count, String one, String several) {
        if (count > 0) {
            parts.add(Markup.number(count) + " " + (count == 1 ? one : several));
        }
    }

    private static String kind(ApiChanges.Export export) {
        return export.before().isEmpty() ? "added" : export.after().isEmpty() ? "removed" : "changed";
    }

    private String where(Set<String> names) {
        return names.size() == files
                ? "all files"
                : names.stream().map(Markdown::code).collect(joining(", "));
    }

    private static void section(StringBuilder page, String title, String body) {
        page.append(body.isEmpty() ? "" : "\n### " + title + "\n\n" + body);
    }
}
