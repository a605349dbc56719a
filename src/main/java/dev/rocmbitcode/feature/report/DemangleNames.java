package dev.rocmbitcode.feature.report;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes the C++ name of each symbol in a manifest, as JSON. */
record DemangleNames(
        Tools tools, @Input Path manifest, @Output Path names) implements Task {
    private record Names(Map<String, String> demangled) {}

    @Override
    public void run(Job job) throws IOException {
        List<String> symbols = Json.read(manifest, Manifest.class).libraries().stream()
                .flatMap(library -> library.files().stream())
                .flatMap(file -> Stream.concat(file.exports().stream(), file.imports().stream()))
                .toList();
        Demangler demangler = new Demangler(tools, job, symbols);
        Map<String, String> demangled = new TreeMap<>();
        symbols.forEach(symbol -> demangled.put(symbol, demangler.apply(symbol)));
        Json.write(job.output(names), new Names(demangled));
    }

    /** The names by symbol, once the task has run. */
    Map<String, String> read() throws IOException {
        return Json.read(names, Names.class).demangled();
    }
}
