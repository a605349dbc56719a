package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Variant;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One variant of a library, with the files that the build makes for it.
 *
 * @param file its path in {@code lib/}
 * @param rewritten the same code in {@code obj/}, with a linkage by which LLVM keeps every export. Aliases share this file
 * @param symbolsFile holds its {@link ModuleSymbols}, as JSON
 * @param text its final IR, if that is kept
 * @param part the unoptimized bitcode, without dependencies, that dependent modules link instead of this file
 */
public record PublishedFile(
        Library library, Variant variant, Path file, Path rewritten, Path symbolsFile, Optional<Path> text, Path part) {
    public LibraryFile asInput() {
        return new LibraryFile(library.name(), variant, file, symbolsFile);
    }

    public boolean hasDebugInfo() {
        return library.options().invocation(variant.platform()).hasDebugInfo();
    }

    /** Whether it is built as the Debug types build it. */
    public boolean isForDebugging() {
        return hasDebugInfo()
                && library.options().optimization(variant.target()).linkerLevel() <= 1;
    }
}
