package dev.rocmbitcode.llvm.ir;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arrays {@code llvm.used} and {@code llvm.compiler.used}, whose members no pass may remove. */
final class UsedList {
    private UsedList() {}

    static boolean isOne(String name) {
        return name.equals("llvm.used") || name.equals("llvm.compiler.used");
    }

    /** The list without the named symbols, or null if that leaves none. */
    static @Nullable String without(String line, Set<String> names) {
        int type = line.indexOf('[');
        int open = Syntax.find(line, '[', Syntax.endOfGroup(line, type));
        if (open < 0) {
            return line;
        }
        int close = Syntax.endOfGroup(line, open);
        List<String> members = Syntax.split(line.substring(open + 1, close), ',').stream()
                .filter(member -> Collections.disjoint(names, Syntax.names(member, '@')))
                .toList();
        if (members.isEmpty()) {
            return null;
        }
        return line.substring(0, type + 1)
                + members.size()
                + line.substring(line.indexOf(" x ", type), open + 1)
                + String.join(", ", members)
                + line.substring(close);
    }
}
