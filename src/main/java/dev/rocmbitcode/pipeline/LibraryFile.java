package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.library.Variant;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A finished file in {@code lib/}, as an input of a task.
 *
 * @param symbolsFile holds its {@link ModuleSymbols}, as JSON
 */
record LibraryFile(
        String library,
        Variant variant,
        @Input Path file,
        @Input Path symbolsFile) {
    ModuleSymbols symbols() throws IOException {
        return Json.read(symbolsFile, ModuleSymbols.class);
    }
}
