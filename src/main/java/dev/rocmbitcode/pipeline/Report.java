package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.report.Findings;
import dev.rocmbitcode.report.Page;
import dev.rocmbitcode.report.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gathers what the report shows. The page is no action, because it shows the build that would be running it. */
public record Report(Pipeline pipeline) {

    private record Names(Map<String, String> demangled) {}

    public Path page() {
        return output().resolve(Page.FILE_NAME);
    }

    /** Adds to the graph what the page needs, and gives the files to make. */
    public List<Path> plan() {
        List<Path> files = new ArrayList<>(pipeline.files(Milestone.FINISHED));
        files.addAll(ExportCosts.plan(pipeline));
        files.addAll(pipeline.graph().add("report", List.of(demangle())));
        return files;
    }

    private Action demangle() {
        return Action.named("demangle")
                .reads(manifest())
                .writes(names())
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET)
                .does(job -> {
                    List<String> symbols = Json.read(manifest(), Manifest.class).libraries().stream()
                            .flatMap(library -> library.files().stream())
                            .flatMap(file -> Stream.concat(file.exports().stream(), file.imports().stream()))
                            .toList();
                    Demangler demangler = new Demangler(pipeline.context(), job, symbols);
                    Map<String, String> names = new TreeMap<>();
                    symbols.forEach(symbol -> names.put(symbol, demangler.apply(symbol)));
                    Json.write(job.output(names()), new Names(names));
                });
    }

    /** Reads the planned files, once they are made. */
    public Findings findings() throws IOException {
        Map<String, Map<String, Findings.Cost>> costs = new HashMap<>();
        for (ExportCosts.Cost cost : ExportCosts.read(pipeline)) {
            costs.computeIfAbsent("lib/" + cost.file(), file -> new HashMap<>())
                    .put(
                            cost.symbol(),
                            new Findings.Cost(cost.codeBytes(), cost.vgprs(), cost.sgprs(), cost.scratchBytes()));
        }
        return new Findings(
                Json.read(manifest(), Manifest.class),
                Json.read(names(), Names.class).demangled(),
                costs);
    }

    public void write(Findings findings) throws IOException {
        new Page(findings, Timeline.read(Timeline.file(output()))).write(page());
    }

    private Path output() {
        return pipeline.context().roots().output();
    }

    private Path manifest() {
        return pipeline.context().layout().manifest();
    }

    private Path names() {
        return output().resolve("obj/demangled.json");
    }
}
