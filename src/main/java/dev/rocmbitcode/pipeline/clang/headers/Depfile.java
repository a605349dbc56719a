package dev.rocmbitcode.pipeline.clang.headers;

import java.util.ArrayList;
import java.util.List;

/** Reads the Makefile rule that clang writes for a compile. */
public final class Depfile {
    private Depfile() {}

    /** The prerequisites of the first rule in the text, whose target must hold no colon. */
    public static List<String> parse(String text) {
        List<String> files = new ArrayList<>();
        StringBuilder file = new StringBuilder();
        String rule = text.replace("\r\n", "\n") + "\n";
        for (int i = rule.indexOf(':') + 1; i < rule.length(); i++) {
            int backslashes = 0;
            for (; rule.charAt(i) == '\\'; i++) {
                backslashes++;
            }
            char c = rule.charAt(i);
            // Clang doubles the backslashes before a space, and leaves all others as they are.
            boolean escaped = c == ' ' ? backslashes % 2 == 1 : backslashes > 0 && (c == '#' || c == '\n');
            file.append("\\".repeat(c == ' ' ? backslashes / 2 : escaped ? backslashes - 1 : backslashes));
            if (c == '\n' || (c == ' ' && !escaped)) {
                if (!file.isEmpty()) {
                    files.add(file.toString());
                    file.setLength(0);
                }
                if (c == '\n' && !escaped) {
                    // The remaining lines are the empty rules of -MP.
                    break;
                }
            } else {
                file.append(c);
                i += c == '$' && rule.charAt(i + 1) == '$' ? 1 : 0;
            }
        }
        return files;
    }
}
