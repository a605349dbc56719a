package dev.rocmbitcode.llvm.toolchain;

import java.util.List;
import java.util.regex.Pattern;

/** Splits a command line as clang quotes it, in its configuration files and in the commands that it prints. */
final class ClangWords {
    private static final String QUOTED = "\"((?:\\\\.|[^\"\\\\])*+)\"|'((?:\\\\.|[^'\\\\])*+)'|(\\\\.)";
    private static final Pattern WORD = Pattern.compile("(?:" + QUOTED + "|[^\\s\"'\\\\])++");
    private static final Pattern QUOTING = Pattern.compile(QUOTED);

    private ClangWords() {}

    static List<String> split(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> QUOTING.matcher(word.group()).replaceAll("$1$2$3").replaceAll("\\\\(.)", "$1"))
                .toList();
    }
}
