package dev.rocmbitcode.pipeline.clang.headers;

import java.util.Set;

/**
 * A preprocessor directive.
 *
 * @param keyword such as {@code include}; empty where none follows the #
 * @param rest what follows the keyword
 */
record Directive(String keyword, String rest) {
    /** The directives that only steer the preprocessor, and read no file. */
    private static final Set<String> PLAIN = Set.of(
            "define",
            "undef",
            "if",
            "ifdef",
            "ifndef",
            "elif",
            "elifdef",
            "elifndef",
            "else",
            "endif",
            "pragma",
            "error",
            "warning");

    /** Reads a logical line that starts with #. */
    static Directive of(String line) {
        String text = line.substring(1).stripLeading();
        String keyword = wordAt(text, 0);
        return new Directive(keyword, text.substring(keyword.length()).strip());
    }

    /** The first identifier after the keyword. For a {@code #define}, that is the macro's name. */
    String subject() {
        return wordAt(rest, 0);
    }

    boolean isPlain() {
        return PLAIN.contains(keyword);
    }

    boolean isCondition() {
        return keyword.equals("if") || keyword.equals("elif");
    }

    static String wordAt(String text, int start) {
        int end = start;
        while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
            end++;
        }
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return "#" + keyword + " " + rest;
    }
}
