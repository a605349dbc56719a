package dev.rocmbitcode.feature.test.cpu.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.llvm.ir.text.Names;
import java.util.LinkedHashMap;
import java.util.Map;

/** The texts that the host module gives the runtime, as constants. */
final class Strings {
    private final Map<String, String> names = new LinkedHashMap<>();

    /** An operand that points to a text. */
    String operand(String text) {
        return "ptr " + names.computeIfAbsent(text, key -> "@text." + names.size());
    }

    String definitions() {
        StringBuilder lines = new StringBuilder();
        names.forEach((text, name) -> lines.append(name + " = private constant [" + (text.getBytes(UTF_8).length + 1)
                + " x i8] c" + Names.quote(text + '\0') + "\n"));
        return lines.toString();
    }
}
