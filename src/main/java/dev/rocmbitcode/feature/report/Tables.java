package dev.rocmbitcode.feature.report;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.model.bundle.Manifest;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The tables of what was built. */
record Tables(Findings findings) {
    private static final List<String> MEASURES = List.of("Code", "VGPRs", "SGPRs", "Scratch");

    /** One row for each file. */
    Html matrix() {
        Html head = headings("File", "Target", "Serves", "Code object version");
        Stream.of("Wave", "Exports", "Imports", "Bytes")
                .forEach(name -> head.add(Html.of("th", "number").text(name)));
        head.add(Html.of("th", "first").text("Defines"));
        Html body = Html.of("tbody");
        for (Manifest.Entry library : findings.manifest().libraries()) {
            for (Manifest.Bitcode file : library.files()) {
                body.add(Html.of("tr")
                        .add(Html.of("td", "code")
                                .with("title", "SHA-256 " + file.sha256())
                                .text(file.file()))
                        .add(Html.of("td").text(Findings.label(file)))
                        .add(Html.of("td").text(String.join(", ", file.targetIds())))
                        .add(Html.of("td").text(file.codeObjectVersion()))
                        .add(number("number", file.waveSize()))
                        .add(number("number", file.exports().size()))
                        .add(number("number", file.imports().size()))
                        .add(number("number", file.size()))
                        .add(Html.of("td", "first code").text(String.join(" ", file.defines()))));
            }
        }
        return framed(Html.of("table").add(Html.of("thead").add(head)).add(body));
    }

    /** One table for each library, with a group of columns for each of its files. */
    Html exports() {
        Html all = Html.of("div");
        for (Manifest.Entry library : findings.manifest().libraries()) {
            if (findings.manifest().libraries().size() > 1) {
                all.add(Html.of("h3").text(library.name()));
            }
            Html body = Html.of("tbody");
            findings.symbols(library, Manifest.Bitcode::exports).forEach(symbol -> body.add(export(library, symbol)));
            all.add(framed(
                    Html.of("table", "exports").add(exportHeadings(library)).add(body)));
        }
        return all;
    }

    private static Html exportHeadings(Manifest.Entry library) {
        Html files = Html.of("tr").add(sortable("symbol", "Export", 0).with("rowspan", 2));
        Html measures = Html.of("tr");
        int column = 1;
        for (Manifest.Bitcode file : library.files()) {
            files.add(Html.of("th", "first file")
                    .with("colspan", MEASURES.size())
                    .with("title", file.file())
                    .text(Findings.label(file)));
            for (String measure : MEASURES) {
                measures.add(sortable(measure.equals(MEASURES.get(0)) ? "first number" : "number", measure, column++));
            }
        }
        return Html.of("thead").add(files).add(measures);
    }

    private static Html sortable(String style, String name, int column) {
        return Html.of("th", style).add(Html.of("button").with("value", column).text(name));
    }

    private Html export(Manifest.Entry library, String symbol) {
        String types = library.files().stream()
                .map(file -> file.signatures().get(symbol))
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining(" or "));
        Html name = symbol(symbol);
        if (findings.name(symbol).equals(symbol)) {
            // A C name says nothing of its parameters.
            name.text(" ").add(Html.of("small").text(types));
        }
        Html row = Html.of("tr").add(name);
        for (Manifest.Bitcode file : library.files()) {
            findings.cost(file, symbol)
                    .ifPresentOrElse(
                            cost -> row.add(number("first number", cost.codeBytes()))
                                    .add(number("number", cost.vgprs()))
                                    .add(number("number", cost.sgprs()))
                                    .add(number(
                                            cost.scratchBytes() > 0 ? "number notable" : "number",
                                            cost.scratchBytes())),
                            () -> row.add(Html.of("td", "first absent")
                                    .with("colspan", MEASURES.size())
                                    .text(whyNoCost(file, symbol))));
        }
        return row;
    }

    private String whyNoCost(Manifest.Bitcode file, String symbol) {
        if (!file.signatures().containsKey(symbol)) {
            return "not exported";
        }
        return findings.functions().contains(symbol) ? "not measured" : "no code of its own";
    }

    /** One row for each symbol that a library leaves to its consumer. */
    Html imports() {
        Html body = Html.of("tbody");
        boolean any = false;
        for (Manifest.Entry library : findings.manifest().libraries()) {
            for (String symbol : findings.symbols(library, Manifest.Bitcode::imports)) {
                any = true;
                String files = library.files().stream()
                        .filter(file -> file.imports().contains(symbol))
                        .map(Findings::label)
                        .collect(joining(", "));
                body.add(Html.of("tr")
                        .add(symbol(symbol))
                        .add(Html.of("td").text(library.name()))
                        .add(Html.of("td").text(files)));
            }
        }
        return any
                ? framed(Html.of("table")
                        .add(Html.of("thead").add(headings("Import", "Library", "Targets")))
                        .add(body))
                : Html.of("p").text("None: a consumer has nothing to supply.");
    }

    private Html symbol(String symbol) {
        return Html.of("td", "symbol code").with("title", symbol).text(findings.name(symbol));
    }

    private static Html number(String style, long value) {
        return Html.of("td", style).text(Html.number(value));
    }

    static Html headings(String... names) {
        Html row = Html.of("tr");
        Stream.of(names).forEach(name -> row.add(Html.of("th").text(name)));
        return row;
    }

    /** Wraps a table in a frame that scrolls on its own, with the headings fixed at the top. */
    static Html framed(Html table) {
        return Html.of("div", "frame").with("tabindex", 0).add(table);
    }
}
