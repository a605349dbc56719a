package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.model.library.SymbolPattern;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of a C++ symbol's qualified name, which can be read without a demangler: {@code _ZN4wave5scaleEf} has each
 * identifier after its length. Reading stops at template arguments, operators and constructors.
 *
 * @param start such as {@code wave::scale}, {@code wave::scale<} or {@code wave::}
 * @param whole whether that is all of the name
 * @param hasParameters whether parameters follow a whole name, as they do for a function
 */
record MangledName(String symbol, String start, boolean whole, boolean hasParameters) {
    /** Virtual tables, guard variables and a function's statics start with T, G and Z, and have no name to export. */
    private static final Pattern HEAD = Pattern.compile("_Z(?![TGZ])(N[rVK]*[RO]?)?(St)?");

    private static final Pattern LENGTH = Pattern.compile("L?(\\d{1,6})");

    static Optional<MangledName> of(String symbol) {
        Matcher head = HEAD.matcher(symbol);
        if (!head.lookingAt() || symbol.contains(".")) {
            return Optional.empty();
        }
        boolean nested = head.group(1) != null;
        String name = head.group(2) == null ? "" : "std";
        int at = head.end();
        Matcher length = LENGTH.matcher(symbol);
        while ((nested || at == head.end())
                && length.region(at, symbol.length()).lookingAt()) {
            at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group(1)));
            String identifier =
                    symbol.substring(length.end(), at).replaceFirst("^_GLOBAL__N.*", "(anonymous namespace)");
            name = name.isEmpty() ? identifier : name + "::" + identifier;
        }
        String rest = symbol.substring(at);
        if (rest.startsWith("I") || rest.startsWith("B")) {
            return partial(symbol, name + (rest.startsWith("I") ? "<" : "[abi:"));
        }
        if (name.isEmpty()) {
            return partial(symbol, rest.startsWith("S") ? "std::" : nested ? "" : "operator");
        }
        if (nested ? rest.startsWith("E") : at > head.end()) {
            return Optional.of(new MangledName(symbol, name, true, rest.length() > (nested ? 1 : 0)));
        }
        return partial(symbol, name + "::");
    }

    private static Optional<MangledName> partial(String symbol, String start) {
        return Optional.of(new MangledName(symbol, start, false, false));
    }

    /** Whether a pattern selects the symbol, whatever the unread rest of its name is. */
    boolean surelyMatches(SymbolPattern pattern) {
        return (whole || (pattern.isGlob() && pattern.text().endsWith("*"))) && pattern.matches(start);
    }

    /** False only if a pattern cannot select the symbol, whatever the unread rest of its name is. */
    boolean mayMatch(SymbolPattern pattern) {
        String wanted = SymbolPattern.qualifiedName(pattern.text());
        if (whole) {
            return pattern.matches(start) || wanted.equals(start);
        }
        if (!pattern.isGlob()) {
            return wanted.startsWith(start);
        }
        String beginning = pattern.text().replaceFirst("[*?].*", "");
        String lastWord = pattern.text().replaceFirst(".*\\W", "");
        return (beginning.startsWith(start) || start.startsWith(beginning)) && symbol.contains(lastWord);
    }

    /** The name for messages: {@code wave::scale(?)}, or the mangled symbol if the name is only partly known. */
    String shown() {
        return whole ? start + (hasParameters ? "(?)" : "") : symbol;
    }
}
