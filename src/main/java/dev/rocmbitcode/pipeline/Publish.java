package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Variant;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Puts a checked module in {@code lib/}.
 *
 * @param part what dependents link in its place
 */
record Publish(Context context, Library library, Variant variant, Rewrite source, Path part) {

    Path file() {
        return context.layout().published(variant);
    }

    Action action() {
        return Action.copy("publish " + variant.fileName(), source.finished(), file())
                .reads(source.contents())
                .is(Action.Trait.PUBLISHED)
                .does(job -> {
                    job.copy(source.finished(), file());
                    int exports = Json.read(source.contents(), ModuleSymbols.class)
                            .exports()
                            .size();
                    job.summarize(variant.fileName() + "  " + exports + (exports == 1 ? " export  " : " exports  ")
                            + (Files.size(source.finished()) + 999) / 1000 + " kB");
                });
    }
}
