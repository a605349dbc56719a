package dev.rocmbitcode.feature.triton;

import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells names and texts for Python source. */
final class Python {
    private static final Set<String> KEYWORDS =
            Set.of(("False None True and as assert async await break class continue def del elif else except"
                            + " __debug__ finally for from global if import in is lambda nonlocal not or pass raise return try while with yield")
                    .split(" ", -1));

    /** The characters that an identifier may not have. */
    private static final String OTHER = "[^\\p{L}\\p{Nl}\\p{Mn}\\p{Mc}\\p{Nd}_]+";

    private Python() {}

    /** An identifier, such as {@code ns_sum_float} for {@code ns::sum<float>}. A name that is taken gets an underscore. */
    static String identifier(String text, Set<String> taken) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace("*", " ptr")
                .replaceAll(OTHER + "$", "")
                .replaceAll(OTHER, "_")
                .replaceFirst("^(?![\\p{L}\\p{Nl}_])", "_");
        while (KEYWORDS.contains(name) || taken.contains(name)) {
            name += "_";
        }
        return name;
    }

    static String string(String text) {
        return '"' + escape(text) + '"';
    }

    static String escape(String text) {
        return Pattern.compile("[\\\\\"\\p{Cc}]")
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        String.format("\\x%02x", (int) match.group().charAt(0))));
    }

    /** A Maven version as PEP 440 has it: {@code 1.2.dev0} for {@code 1.2-SNAPSHOT}, and {@code 1.2+beta} for {@code 1.2-beta}. */
    static String version(String maven) {
        Matcher parts =
                Pattern.compile("(?s)(\\d+(?:\\.\\d+)*)?(.*?)(-SNAPSHOT)?").matcher(maven);
        if (!parts.matches()) {
            throw new IllegalStateException(maven);
        }
        String local = parts.group(2).replaceAll("[^A-Za-z0-9]+", ".").replaceAll("^\\.|\\.$", "");
        return (parts.group(1) == null ? "0" : parts.group(1))
                + (parts.group(3) == null ? "" : ".dev0")
                + (local.isEmpty() ? "" : "+" + local);
    }
}
