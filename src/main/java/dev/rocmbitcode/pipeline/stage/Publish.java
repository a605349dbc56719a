package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts a checked module in {@code lib/}. */
public record Publish(
        @Input Path finished,
        @Input Path symbolsFile,
        @Output Path file) implements Task {
    public static Action action(PublishedFile file, Path finished) {
        return Action.of("publish " + file.variant().fileName(), new Publish(finished, file.symbolsFile(), file.file()))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET, Action.Trait.PUBLISHED);
    }

    @Override
    public void run(Job job) throws IOException {
        job.copy(finished, file);
        int exports = Json.read(symbolsFile, ModuleSymbols.class).exports().size();
        job.summarize(file.getFileName() + "  " + exports + (exports == 1 ? " export  " : " exports  ")
                + (Files.size(finished) + 999) / 1000 + " kB");
    }
}
