package dev.rocmbitcode.context;

import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Variant;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One variant of a library, with the files that the build makes for it.
 *
 * @param file its path in {@code lib/}
 * @param finished the same bytes in {@code obj/}, which aliases share
 * @param symbolsFile holds its {@link ModuleSymbols}, as JSON
 * @param text its final IR, if that is kept
 * @param part the unoptimized bitcode, without dependencies, that dependent modules link instead of this file
 */
public record PublishedFile(
        Library library, Variant variant, Path file, Path finished, Path symbolsFile, Optional<Path> text, Path part) {
    public LibraryFile asInput() {
        return new LibraryFile(library.name(), variant, file, symbolsFile);
    }
}
