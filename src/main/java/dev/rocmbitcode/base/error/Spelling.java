package dev.rocmbitcode.base.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The candidate that is fewest edits away, however far that is. */
    public static Optional<String> nearest(String word, Collection<String> candidates) {
        return candidates.stream()
                .min(Comparator.comparingInt((String candidate) -> distance(word, candidate))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** A sentence to append to a message, or nothing where no candidate is close. */
    public static String hint(String word, Collection<String> candidates) {
        return nearest(word, candidates)
                .filter(candidate -> distance(word, candidate) <= Math.max(2, word.length() / 3))
                .map(candidate -> " Did you mean '" + candidate + "'?")
                .orElse("");
    }

    private static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }

    /** The constant whose text a user has written, in any letter case. {@code what} is its kind, such as "a build type". */
    public static <T> T oneOf(String what, String text, T[] constants) {
        List<String> names = Stream.of(constants).map(String::valueOf).toList();
        return Stream.of(constants)
                .filter(constant -> text.equalsIgnoreCase(String.valueOf(constant)))
                .findFirst()
                .orElseThrow(() -> new BuildException("'" + text + "' is not " + what + ". Use one of "
                        + String.join(", ", names) + "." + hint(text, names)));
    }
}
