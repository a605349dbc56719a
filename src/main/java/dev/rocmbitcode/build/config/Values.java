package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.model.library.SymbolPattern;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.jspecify.annotations.Nullable;

/** Reads parameter values as people type them. An empty value means unset. */
public final class Values {
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)\\s*([a-z]*)");
    private static final Pattern BEFORE_OPERATOR_SIGN = Pattern.compile("\\boperator ?<?\\z");

    private Values() {}

    /** A value without surrounding whitespace and quotes, or empty if nothing is left. */
    public static Optional<String> text(@Nullable String value) {
        String text = value == null ? "" : value.strip();
        boolean quoted = text.length() > 1
                && "\"'".indexOf(text.charAt(0)) >= 0
                && text.indexOf(text.charAt(0), 1) == text.length() - 1;
        return Optional.of(quoted ? text.substring(1, text.length() - 1).strip() : text)
                .filter(bare -> !bare.isEmpty());
    }

    public static boolean isOn(String parameter, @Nullable String value, boolean unset) {
        return text(value)
                .map(text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "on", "yes", "1" -> true;
                    case "false", "off", "no", "0" -> false;
                    default -> throw invalid(parameter, text, "true/false, ON/OFF, yes/no or 1/0.");
                })
                .orElse(unset);
    }

    /** The value, which must be one of the given lower-case words. The first word is the default. */
    public static String choice(String parameter, @Nullable String value, String... words) {
        String word = text(value).orElse(words[0]).toLowerCase(Locale.ROOT);
        if (!List.of(words).contains(word)) {
            throw invalid(parameter, word, String.join(" or ", words) + "." + Spelling.hint(word, List.of(words)));
        }
        return word;
    }

    /** The non-blank values of child elements. Maven gives null for an empty element or an unset property. */
    public static List<String> elements(@Nullable List<String> values) {
        List<String> result = new ArrayList<>();
        for (String value : values == null ? List.<String>of() : values) {
            if (value != null && !value.isBlank()) {
                result.add(value.strip());
            }
        }
        return result;
    }

    /** Child elements or text, split at commas, semicolons and line breaks, but not inside a C++ signature. */
    public static List<String> list(@Nullable List<String> values) {
        // Maven has split the text at every comma, even inside brackets and quotes, so join it again first.
        String all = text(String.join(",", elements(values))).orElse("") + ",";
        Set<String> items = new LinkedHashSet<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i < all.length(); i++) {
            char c = all.charAt(i);
            if (c == '(' || (c == '<' && !namesOperator(all, i))) {
                depth++;
            } else if ((c == ')' || c == '>') && depth > 0) {
                depth--;
            }
            if (i == all.length() - 1 || (depth == 0 && ",;\r\n".indexOf(c) >= 0)) {
                text(all.substring(start, i)).ifPresent(items::add);
                start = i + 1;
            }
        }
        return List.copyOf(items);
    }

    /** Whether a {@code <} is part of {@code operator<} or {@code operator<<}, and so opens nothing. */
    private static boolean namesOperator(String text, int index) {
        return BEFORE_OPERATOR_SIGN
                .matcher(text)
                .region(Math.max(0, index - "operator <".length()), index)
                .useTransparentBounds(true)
                .find();
    }

    /** Like {@link #list}, but whitespace also separates items. */
    public static List<String> words(@Nullable List<String> values) {
        return list(values).stream()
                .flatMap(item ->
                        Stream.of(item.replaceAll("\\h*([=:])\\h*", "$1").split("\\h+", -1)))
                .flatMap(word -> text(word).stream())
                .distinct()
                .toList();
    }

    /** The items of a {@link #list} as symbol patterns. Spaces separate them too, except in a C++ signature. */
    public static List<SymbolPattern> patterns(List<String> items) {
        return items.stream()
                .flatMap(item -> item.matches(".*[(<].*") ? Stream.of(item) : Stream.of(item.split("\\h+", -1)))
                .map(SymbolPattern::new)
                .toList();
    }

    /** Splits text into arguments as a shell would. */
    public static List<String> commandLine(String what, String text) {
        try {
            return List.of(CommandLineUtils.translateCommandline(
                    text.replaceAll("[\\t\\r\\n]", " ").strip()));
        } catch (Exception unbalanced) {
            throw new BuildException(what + " has a quote that is not closed: " + text, unbalanced);
        }
    }

    /** A command that is one program's path, which may have spaces, or else words as a shell would split them. */
    public static List<String> command(String parameter, @Nullable String value) {
        return text(value)
                .map(text -> new File(text).isFile() ? List.of(text) : commandLine(parameter, text))
                .orElse(List.of());
    }

    public static int count(String parameter, @Nullable String value, int least, int unset) {
        return text(value)
                .map(text -> {
                    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
                        throw invalid(parameter, text, "a whole number from " + least + " up.");
                    }
                    return Integer.parseInt(text);
                })
                .orElse(unset);
    }

    /** A size such as 500 MB. */
    public static long bytes(String parameter, @Nullable String value, long unset) {
        Map<String, Long> units = new HashMap<>(Map.of("b", 1L));
        for (int power = 1; power <= 4; power++) {
            char prefix = "kmgt".charAt(power - 1);
            units.put(prefix + "b?", (long) Math.pow(1000, power));
            units.put(prefix + "ib?", 1L << (10 * power));
        }
        return text(value)
                .map(text -> quantity(parameter, text, units, "a size with its unit, such as 500 MB or 5 GB."))
                .orElse(unset);
    }

    /** A time such as 90 s. */
    public static Duration duration(String parameter, @Nullable String value, Duration unset) {
        Map<String, Long> units =
                Map.of("ms", 1L, "s|secs?|seconds?", 1_000L, "m|mins?|minutes?", 60_000L, "h|hours?", 3_600_000L);
        return text(value)
                .map(text -> Duration.ofMillis(
                        quantity(parameter, text, units, "a time with its unit, such as 90s, 30m or 2h.")))
                .orElse(unset);
    }

    private static long quantity(String parameter, String text, Map<String, Long> units, String expected) {
        Matcher parts = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        return units.entrySet().stream()
                .filter(unit -> parts.matches() && parts.group(2).matches(unit.getKey()))
                .map(unit -> (long) (Double.parseDouble(parts.group(1)) * unit.getValue()))
                .filter(amount -> amount > 0)
                .findFirst()
                .orElseThrow(() -> invalid(parameter, text, expected));
    }

    public static BuildException invalid(String parameter, String value, String expected) {
        return new BuildException(parameter + " is '" + value + "'. Use " + expected);
    }
}
