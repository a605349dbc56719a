package dev.rocmbitcode.llvm.ir;

import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Attributes that stand beside a parameter or a result, such as {@code noundef} and {@code captures(none)}. */
final class InlineAttributes {
    private static final Pattern HAS_THEM = Pattern.compile("define |declare |; Function Attrs:"
            + "|  (?:%(?:\"[^\"]*+\"|\\S++) = )?(?:\\w*tail )?(?:call|invoke|callbr) ");

    private InlineAttributes() {}

    /**
     * Removes the named attributes from a declaration, a definition's first line or a call. Other lines are unchanged.
     */
    static String without(String line, Set<String> names, Consumer<String> removed) {
        if (!HAS_THEM.matcher(line).lookingAt()) {
            return line;
        }
        StringBuilder rest = new StringBuilder(line.length());
        int copied = 0;
        int space = Syntax.find(line, ' ', 0);
        while (space >= 0) {
            int end = Syntax.endOfName(line, space);
            String name = Syntax.unquote(line.substring(space + 1, end));
            // A quoted string with no =value is inline assembly or a section name, not an attribute.
            boolean assembly = line.startsWith("\"", space + 1) && !line.startsWith("=", end);
            if (names.contains(name) && !assembly) {
                end = endOfValue(line, name, end);
                rest.append(line, copied, space);
                copied = end;
                removed.accept(name);
            }
            space = Syntax.find(line, ' ', end);
        }
        return rest.append(line, copied, line.length()).toString();
    }

    private static int endOfValue(String line, String name, int endOfName) {
        if (line.startsWith("(", endOfName)) {
            return Syntax.endOfGroup(line, endOfName) + 1;
        }
        return line.startsWith("=", endOfName) || name.equals("align") ? Syntax.endOfName(line, endOfName) : endOfName;
    }
}
