package dev.rocmbitcode.llvm.ir.edit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Gives out names that do not depend on the rest of a module. Linking tells namesakes apart by a suffix from one
 * counter, such as {@code .str.57}, which any edit may shift. Here they are numbered by the order of asking.
 */
public final class UniqueNames {
    private final Predicate<String> reserved;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    /** {@code reserved} tells the spellings that must not be given out. */
    public UniqueNames(Predicate<String> reserved) {
        this.reserved = reserved;
    }

    /** A name that is not in use yet, and is like the given one. Both are spelled with their sigil and any quotes. */
    public String like(String spelling) {
        String quote = spelling.endsWith("\"") ? "\"" : "";
        String stem = stem(spelling.substring(0, spelling.length() - quote.length()));
        while (true) {
            int count = counts.merge(stem, 1, Integer::sum) - 1;
            String name = count == 0 ? stem + quote : stem + "." + count + quote;
            if (!reserved.test(name) && taken.add(name)) {
                return name;
            }
        }
    }

    /** A spelling without its numeric suffixes. A global that has only a number gets a name. */
    public static String stem(String spelling) {
        if (Character.isDigit(spelling.charAt(1))) {
            return spelling.charAt(0) + "unnamed";
        }
        int end = spelling.length();
        for (int at = end - 1; at > 2; at--) {
            char next = spelling.charAt(at);
            if (next == '.' && at < end - 1) {
                end = at;
            } else if (!Character.isDigit(next)) {
                break;
            }
        }
        return spelling.substring(0, end);
    }
}
