package dev.rocmbitcode.llvm.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lines such as {@code !llvm.ident = !{!4, !5}}. */
final class NamedMetadata {
    private NamedMetadata() {}

    static boolean isOne(String line) {
        return line.length() > 1 && line.charAt(0) == '!' && !Character.isDigit(line.charAt(1));
    }

    static String name(String line) {
        return line.substring(1, line.indexOf(" = "));
    }

    static List<String> nodes(String line) {
        return Syntax.split(line.substring(line.indexOf('{') + 1, line.lastIndexOf('}')), ',');
    }

    /**
     * The line without the given nodes, or null if none is left. LLVM drops unreferenced nodes when it writes bitcode.
     */
    static @Nullable String without(String line, Set<String> removed) {
        List<String> nodes = new ArrayList<>(nodes(line));
        if (!nodes.removeAll(removed)) {
            return line;
        }
        return nodes.isEmpty() ? null : "!" + name(line) + " = !{" + String.join(", ", nodes) + "}";
    }
}
