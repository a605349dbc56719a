package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.model.library.SymbolPattern;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An export, as Triton sees it. Each type is a Python expression, in the terms of {@code _types.py}.
 *
 * @param callee the symbol that a call names. For an alias of another export, it is that export
 * @param name its C++ name without parameters, or else its symbol. Overloads have the same name, and no other exports do
 * @param declaration for people to read
 * @param result {@code None} if there is none
 * @param obstacle why Triton cannot call it; empty if it can
 */
public record TritonExport(
        String symbol,
        String callee,
        String name,
        String declaration,
        String result,
        List<Parameter> parameters,
        String obstacle) {
    static final String VARIABLE = "it is a variable";

    /** The name of an operator, or the part of a name that is inside a function, up to the parameters. */
    private static final Pattern TAIL = Pattern.compile(
            "(?:(?<![^: ])operator(?:\\(\\)|[^\\w(\\P{ASCII}])|\\([^()]*\\)[a-z &]*::).*?(?=\\(.*\\)[a-z &]*$|$)");

    /** One parameter. Its name is empty where that is unknown. */
    public record Parameter(String name, String type) {}

    static TritonExport uncallable(String symbol, String shown, String obstacle) {
        return new TritonExport(symbol, symbol, nameIn(shown), shown, "None", List.of(), obstacle);
    }

    /** The name in a demangled symbol: {@code ns::Box::operator int} for {@code ns::Box::operator int() const}. */
    static String nameIn(String shown) {
        Matcher tail = TAIL.matcher(shown);
        if (!tail.find()) {
            return SymbolPattern.qualifiedName(shown);
        }
        // The stand-in keeps the tail's spaces and brackets from being read as a return type or template arguments.
        String head = SymbolPattern.qualifiedName(shown.substring(0, tail.start()) + "#()");
        return head.replaceFirst("#(\\(\\))?$", Matcher.quoteReplacement(tail.group()));
    }

    public boolean isCallable() {
        return obstacle.isEmpty();
    }

    boolean isVariable() {
        return obstacle.equals(VARIABLE);
    }
}
