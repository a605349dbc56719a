package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.model.library.Variant;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A finished file in {@code lib/}, as an input of a task.
 *
 * @param symbolsFile holds its {@link ModuleSymbols}, as JSON
 */
public record LibraryFile(
        String library,
        Variant variant,
        @Input Path file,
        @Input Path symbolsFile) {
    public ModuleSymbols symbols() throws IOException {
        return Json.read(symbolsFile, ModuleSymbols.class);
    }
}
