package dev.rocmbitcode.feature.report;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.feature.test.exports.Measure;
import dev.rocmbitcode.model.bundle.Manifest;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The tables of what was built. */
record Tables(Findings findings) {
    private static final List<Measure> MEASURES = List.of(Measure.values());

    /** One row for each file. */
    Markup matrix() {
        Markup head = headings("File", "Target", "Serves", "Code object version");
        Stream.of("Wave", "Exports", "Imports", "Bytes")
                .forEach(name -> head.add(Markup.of("th", "number").text(name)));
        head.add(Markup.of("th", "first").text("Defines"));
        Markup body = Markup.of("tbody");
        for (Manifest.Entry library : findings.manifest().libraries()) {
            for (Manifest.Bitcode file : library.files()) {
                body.add(Markup.of("tr")
                        .add(Markup.of("td", "code")
                                .with("title", "SHA-256 " + file.sha256())
                                .text(file.file()))
                        .add(Markup.of("td").text(Findings.label(file)))
                        .add(Markup.of("td").text(String.join(", ", file.targetIds())))
                        .add(Markup.of("td").text(file.codeObjectVersion()))
                        .add(number("number", file.waveSize()))
                        .add(number("number", file.exports().size()))
                        .add(number("number", file.imports().size()))
                        .add(number("number", file.size()))
                        .add(Markup.of("td", "first code").text(String.join(" ", file.defines()))));
            }
        }
        return framed(Markup.of("table").add(Markup.of("thead").add(head)).add(body));
    }

    /** One table for each library, with a group of columns for each of its files. */
    Markup exports() {
        Markup all = Markup.of("div");
        for (Manifest.Entry library : findings.manifest().libraries()) {
            if (findings.manifest().libraries().size() > 1) {
                all.add(Markup.of("h3").text(library.name()));
            }
            Markup body = Markup.of("tbody");
            findings.symbols(library, Manifest.Bitcode::exports).forEach(symbol -> body.add(export(library, symbol)));
            all.add(framed(
                    Markup.of("table", "exports").add(exportHeadings(library)).add(body)));
        }
        return all;
    }

    private static Markup exportHeadings(Manifest.Entry library) {
        Markup files = Markup.of("tr").add(sortable("symbol", "Export", 0).with("rowspan", 2));
        Markup measures = Markup.of("tr");
        int column = 1;
        for (Manifest.Bitcode file : library.files()) {
            files.add(Markup.of("th", "first file")
                    .with("colspan", MEASURES.size())
                    .with("title", file.file())
                    .text(Findings.label(file)));
            for (Measure measure : MEASURES) {
                measures.add(
                        sortable(measure == Measure.CODE ? "first number" : "number", measure.toString(), column++));
            }
        }
        return Markup.of("thead").add(files).add(measures);
    }

    private static Markup sortable(String style, String name, int column) {
        return Markup.of("th", style)
                .add(Markup.of("button").with("value", column).text(name));
    }

    private Markup export(Manifest.Entry library, String symbol) {
        String types = library.files().stream()
                .map(file -> file.signatures().get(symbol))
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining(" or "));
        Markup name = symbol(symbol);
        if (findings.name(symbol).equals(symbol)) {
            // A C name says nothing of its parameters.
            name.text(" ").add(Markup.of("small").text(types));
        }
        Markup row = Markup.of("tr").add(name);
        for (Manifest.Bitcode file : library.files()) {
            findings.code(file, symbol)
                    .ifPresentOrElse(
                            code -> MEASURES.forEach(measure -> row.add(figure(measure, code, file))),
                            () -> row.add(Markup.of("td", "first absent")
                                    .with("colspan", MEASURES.size())
                                    .text(whyNoCost(file, symbol))));
        }
        return row;
    }

    /** The size of the code is a button that shows the code. */
    private static Markup figure(Measure measure, Findings.Code code, Manifest.Bitcode file) {
        long value = measure.of(code.cost());
        if (measure != Measure.CODE) {
            return number(measure == Measure.SCRATCH && value > 0 ? "number notable" : "number", value);
        }
        return Markup.of("td", "first number")
                .add(Markup.of("button", "assembly")
                        .with("value", Findings.label(file))
                        .text(Markup.number(value)))
                .add(Markup.of("template").text(code.assembly()));
    }

    private String whyNoCost(Manifest.Bitcode file, String symbol) {
        if (!file.signatures().containsKey(symbol)) {
            return "not exported";
        }
        return findings.functions().contains(symbol) ? "not measured" : "no code of its own";
    }

    /** One row for each symbol that a library leaves to its consumer. */
    Markup imports() {
        Markup body = Markup.of("tbody");
        boolean any = false;
        for (Manifest.Entry library : findings.manifest().libraries()) {
            for (String symbol : findings.symbols(library, Manifest.Bitcode::imports)) {
                any = true;
                String files = library.files().stream()
                        .filter(file -> file.imports().contains(symbol))
                        .map(Findings::label)
                        .collect(joining(", "));
                body.add(Markup.of("tr")
                        .add(symbol(symbol))
                        .add(Markup.of("td").text(library.name()))
                        .add(Markup.of("td").text(files)));
            }
        }
        return any
                ? framed(Markup.of("table")
                        .add(Markup.of("thead").add(headings("Import", "Library", "Targets")))
                        .add(body))
                : Markup.of("p").text("None: a consumer has nothing to supply.");
    }

    private Markup symbol(String symbol) {
        return Markup.of("td", "symbol code").with("title", symbol).text(findings.name(symbol));
    }

    private static Markup number(String style, long value) {
        return Markup.of("td", style).text(Markup.number(value));
    }

    static Markup headings(String... names) {
        Markup row = Markup.of("tr");
        Stream.of(names).forEach(name -> row.add(Markup.of("th").text(name)));
        return row;
    }

    /** Wraps a table in a frame that scrolls on its own, with the headings fixed at the top. */
    static Markup framed(Markup table) {
        return Markup.of("div", "frame").with("tabindex", 0).add(table);
    }
}
