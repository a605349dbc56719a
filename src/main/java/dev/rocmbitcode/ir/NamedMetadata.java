package dev.rocmbitcode.ir;

import java.util.List;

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

    static String line(String name, List<String> nodes) {
        return "!" + name + " = !{" + String.join(", ", nodes) + "}";
    }
}
