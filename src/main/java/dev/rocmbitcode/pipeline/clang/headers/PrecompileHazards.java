package dev.rocmbitcode.pipeline.clang.headers;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds constructs in a header that may behave differently once it is precompiled. Clang does not store all of its
 * state, such as pushed macros and visibility, and the header is reached through another chain of includes than in a
 * plain compile. So only the directives and pragmas listed here count as safe. Clang does store which OpenCL extensions are on.
 */
public final class PrecompileHazards {

    private static final String SAFE_PRAGMA =
            "\\s*(?:once|(?:no)?unroll|clang\\s+loop|GCC\\s+(?:unroll|warning)|message|pack"
                    + "|(?:end)?region|mark|OPENCL\\s+EXTENSION|(?:GCC|clang)\\s+(?:diagnostic|system_header))\\b";
    private static final Pattern UNSAFE = Pattern.compile(
            "^#\\s*pragma\\b(?!" + SAFE_PRAGMA + ")"
                    + "|\\b_Pragma\\b(?!\\s*\\(\\s*\"" + SAFE_PRAGMA + ")"
                    + "|\\b__(?:pragma|has_include_next|has_embed|(?:INCLUDE_LEVEL|BASE_FILE|DATE|TIME|TIMESTAMP)__)\\b|\\?\\?[=/]");

    private PrecompileHazards() {}

    /** The first line that is not known to be safe. */
    public static Optional<String> in(String text) {
        LogicalLines lines = new LogicalLines(text);
        for (String line = lines.next(); !line.isEmpty(); line = lines.next()) {
            if ((line.startsWith("#") && !isSafe(Directive.of(line)))
                    || UNSAFE.matcher(line).find()) {
                return Optional.of(line);
            }
        }
        return Optional.empty();
    }

    private static boolean isSafe(Directive directive) {
        return directive.isPlain() || directive.keyword().equals("include");
    }
}
