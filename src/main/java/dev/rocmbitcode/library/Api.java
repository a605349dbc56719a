package dev.rocmbitcode.library;

import java.util.List;

/**
 * What a library offers and what it asks for.
 *
 * @param exports empty for the default rule
 * @param imports what the consumer will supply
 */
public record Api(List<SymbolPattern> exports, List<SymbolPattern> imports) {}
