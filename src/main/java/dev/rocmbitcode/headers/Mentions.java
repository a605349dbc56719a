package dev.rocmbitcode.headers;

import java.util.ArrayList;
import java.util.List;

/**
 * What a file's text asks for, whether or not a condition or a comment hides it. Clang says which headers it read;
 * only the text says which ones it may have looked for in vain.
 *
 * @param computedInclude whether a macro names a header that it includes
 * @param computedProbe whether a macro names a header that it tests for
 * @param clock whether it may expand to the date or the time
 */
record Mentions(List<Include> includes, boolean computedInclude, boolean computedProbe, boolean clock) {
    private static final String WORD = "include";
    private static final String PROBE = "__has_";

    static Mentions in(String text) {
        List<Include> includes = new ArrayList<>();
        boolean computedInclude = false;
        boolean computedProbe = false;
        for (int at = text.indexOf(WORD); at >= 0; at = text.indexOf(WORD, at + 1)) {
            boolean next = text.startsWith("_next", at + WORD.length());
            int after = skipBlanks(text, at + WORD.length() + (next ? "_next".length() : 0));
            boolean probe = text.startsWith(PROBE, at - PROBE.length());
            if (probe ? text.startsWith("(", after) : followsHash(text, at)) {
                Include include = Include.at(text, probe ? skipBlanks(text, after + 1) : after, next);
                if (include != null) {
                    includes.add(include);
                } else if (probe) {
                    // Old compilers get "#define __has_include(x) 0".
                    computedProbe |= !text.startsWith("define ", at - PROBE.length() - "define ".length());
                } else {
                    // Comments speak of "#include" too, but hardly at the start of a line.
                    computedInclude |= isBlankUpTo(text, text.lastIndexOf('#', at));
                }
            }
        }
        return new Mentions(includes, computedInclude, computedProbe, asksForTheTime(text));
    }

    static boolean asksForTheTime(String text) {
        return text.contains("__TIME__") || text.contains("__DATE__") || text.contains("__TIMESTAMP__");
    }

    private static boolean followsHash(String text, int index) {
        int before = index - 1;
        while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
            before--;
        }
        return text.startsWith("#", before);
    }

    private static boolean isBlankUpTo(String text, int index) {
        return text.substring(text.lastIndexOf('\n', index) + 1, index)
                .replace("\uFEFF", "")
                .isBlank();
    }

    private static int skipBlanks(String text, int start) {
        int i = start;
        while (i < text.length() && " \t\\\r\n".indexOf(text.charAt(i)) >= 0) {
            i++;
        }
        return i;
    }
}
