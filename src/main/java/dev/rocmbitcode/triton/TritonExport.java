package dev.rocmbitcode.triton;

import dev.rocmbitcode.library.SymbolPattern;
import java.util.List;

/**
 * An export, as Triton sees it. Each type is a Python expression, in the terms of {@code _types.py}.
 *
 * @param name its C++ name without parameters, or else its symbol
 * @param declaration for people to read
 * @param result {@code None} if there is none
 * @param obstacle why Triton cannot call it; empty if it can
 */
public record TritonExport(
        String symbol, String name, String declaration, String result, List<Parameter> parameters, String obstacle) {

    /** One parameter. Its name is empty where that is unknown. */
    public record Parameter(String name, String type) {}

    static TritonExport uncallable(String symbol, String shown, String obstacle) {
        return new TritonExport(symbol, SymbolPattern.qualifiedName(shown), shown, "None", List.of(), obstacle);
    }

    public boolean isCallable() {
        return obstacle.isEmpty();
    }
}
