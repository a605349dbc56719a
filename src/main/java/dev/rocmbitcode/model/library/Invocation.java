package dev.rocmbitcode.model.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One run of the compiler proper, {@code clang -cc1}, as clang's driver plans it. However an argument was spelled, and
 * whichever file it came from, it has one form here.
 *
 * @param stable whether the same arguments always give this invocation, which is not so if the driver read more from a
 *     file
 */
public record Invocation(List<Option> options, boolean stable) {
    /** The options whose value may start with a hyphen. */
    private static final Set<String> TAKE_ANY_VALUE = Set.of(
            "-mllvm", "-target-feature", "-aux-target-feature", "-main-file-name", "-o", "-MT", "-D", "-U", "-I");

    /**
     * An option with its value, which is empty for a switch.
     *
     * @param words the option as it appears on the command line
     */
    public record Option(String name, String value, List<String> words) {
        @Override
        public String toString() {
            return String.join(" ", words);
        }
    }

    /** Reads the words between {@code -cc1} and the input file. */
    public static Invocation parse(List<String> words) {
        List<Option> options = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            int equals = word.indexOf('=');
            if (word.length() > 2 && word.charAt(0) == '-' && "DUI".indexOf(word.charAt(1)) >= 0) {
                options.add(new Option(word.substring(0, 2), word.substring(2), List.of(word)));
            } else if (equals > 0) {
                options.add(new Option(word.substring(0, equals), word.substring(equals + 1), List.of(word)));
            } else if (i + 1 < words.size() && (TAKE_ANY_VALUE.contains(word) || isValue(words.get(i + 1)))) {
                String value = words.get(++i);
                options.add(new Option(word, value, List.of(word, value)));
            } else {
                options.add(new Option(word, "", List.of(word)));
            }
        }
        return new Invocation(options, true);
    }

    private static boolean isValue(String word) {
        return !word.startsWith("-") && !word.startsWith("@");
    }

    public Invocation unstable() {
        return new Invocation(options, false);
    }

    /** The value of each option of one name, in order. */
    public List<String> values(String name) {
        List<String> values = new ArrayList<>();
        for (Option option : options) {
            if (option.name.equals(name)) {
                values.add(option.value);
            }
        }
        return values;
    }

    /** The last value of an option, which is the one that takes effect, or empty text. */
    public String last(String name) {
        List<String> values = values(name);
        return values.isEmpty() ? "" : values.get(values.size() - 1);
    }

    public boolean has(String name) {
        return !values(name).isEmpty();
    }

    /** The options whose names match. */
    public List<Option> named(Pattern names) {
        List<Option> found = new ArrayList<>();
        for (Option option : options) {
            if (names.matcher(option.name).matches()) {
                found.add(option);
            }
        }
        return found;
    }

    public Optimization optimization() {
        Optimization level = Optimization.O0;
        for (Option option : options) {
            level = Optimization.ofArgument(option.name).orElse(level);
        }
        return level;
    }

    /**
     * Whether the user has asked for hidden or protected symbols. The driver asks for hidden ones by itself, but then always
     * extends that to declarations.
     */
    public boolean narrowsVisibility() {
        return !has("-fapply-global-visibility-to-externs")
                && List.of("hidden", "protected").contains(last("-fvisibility"));
    }

    /** Whether it asks for waves of 64 lanes. */
    boolean hasWideWaves() {
        List<String> features = values("-target-feature");
        return features.lastIndexOf("+wavefrontsize64") > features.lastIndexOf("-wavefrontsize64");
    }

    public boolean hasDebugInfo() {
        return options.stream().anyMatch(option -> option.name().startsWith("-debug-info-kind"));
    }
}
