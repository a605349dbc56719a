package dev.rocmbitcode.library;

import java.nio.file.Path;
import java.util.List;

/**
 * What a library offers and what it asks for. With no exports and no export headers, the default rule applies.
 *
 * @param exportHeaders headers whose device declarations are exported
 * @param imports what the consumer will supply
 */
public record Api(List<SymbolPattern> exports, List<Path> exportHeaders, List<SymbolPattern> imports) {}
