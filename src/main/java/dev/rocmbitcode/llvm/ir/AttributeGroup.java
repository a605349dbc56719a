package dev.rocmbitcode.llvm.ir;

import java.util.List;

/** Lines such as {@code attributes #0 = { nounwind "target-cpu"="gfx90a" }}. */
final class AttributeGroup {
    private AttributeGroup() {}

    static String number(String line) {
        return line.substring(line.indexOf('#'), line.indexOf(" = "));
    }

    static List<String> attributes(String line) {
        return Syntax.split(line.substring(line.indexOf('{') + 1, line.lastIndexOf('}')), ' ');
    }

    static String line(String number, List<String> attributes) {
        return "attributes " + number + " = { " + String.join(" ", attributes) + " }";
    }

    /** The name of {@code "key"="value"}, {@code memory(none)}, {@code alignstack=4} or {@code noinline}. */
    static String key(String attribute) {
        return attribute.startsWith("\"")
                ? Syntax.unquote(attribute.substring(0, Syntax.endOfGroup(attribute, 0) + 1))
                : attribute.replaceFirst("[(=].*", "");
    }
}
