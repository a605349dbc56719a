package dev.rocmbitcode.feature.test.cpu.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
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
        names.forEach((text, name) -> {
            byte[] bytes = (text + '\0').getBytes(UTF_8);
            lines.append(name + " = private constant [" + bytes.length + " x i8] c\""
                    + HexFormat.of().withPrefix("\\").formatHex(bytes) + "\"\n");
        });
        return lines.toString();
    }
}
