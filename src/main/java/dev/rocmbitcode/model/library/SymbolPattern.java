package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import org.codehaus.plexus.util.SelectorUtils;

/** A symbol's name, or a glob with {@code *} and {@code ?}. */
public record SymbolPattern(String text) {

    public SymbolPattern {
        if (text.isBlank()) {
            throw new BuildException("A symbol pattern is empty. Write a name, or a glob such as wave_*.");
        }
    }

    /** Whether the pattern has wildcards. In a C++ signature, a star is a pointer and not a wildcard. */
    public boolean isGlob() {
        return !text.contains("(") && (text.contains("*") || text.contains("?"));
    }

    public boolean matches(String name) {
        return isGlob() ? SelectorUtils.match(text, name) : text.equals(name);
    }

    /** Whether it selects a C++ function, by its qualified name or by its whole signature with any spacing. */
    public boolean matchesSignature(String demangled) {
        return text.contains("(")
                ? text.replace(" ", "").equals(demangled.replace(" ", ""))
                : matches(qualifiedName(demangled));
    }

    /** {@code ns::f<int>} from {@code int ns::f<int>(int) const}. */
    public static String qualifiedName(String demangled) {
        int start = 0;
        int depth = 0;
        for (int i = 0; i < demangled.length(); i++) {
            char c = demangled.charAt(i);
            depth += c == '<' ? 1 : c == '>' ? -1 : 0;
            if (depth == 0 && c == ' ') {
                start = i + 1;
            } else if (depth == 0 && c == '(' && i > start) {
                return demangled.substring(start, i);
            }
        }
        return demangled;
    }

    @Override
    public String toString() {
        return text;
    }
}
