package dev.rocmbitcode.model.library;

import java.nio.file.Path;
import java.util.List;

/**
 * A library's exports and imports. With no exports and no export headers, its strong, weak and {@code used} definitions
 * are exported.
 *
 * @param exportHeaders headers whose device declarations are exported
 * @param imports what the consumer will supply
 * @param excluded what is taken out of the exports
 * @param codeObjects whether the kernels are exported too, and linked into code objects
 */
public record Api(
        List<SymbolPattern> exports,
        List<Path> exportHeaders,
        List<SymbolPattern> imports,
        List<SymbolPattern> excluded,
        boolean codeObjects,
        ExportForm form) {}
