package dev.rocmbitcode.feature.test.programs;

import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.test.check.Finding;
import dev.rocmbitcode.model.library.SymbolPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.codehaus.plexus.util.SelectorUtils;

/**
 * One of {@code suppressHazards}.
 *
 * @param check the only one that it is for, or nothing
 * @param glob for the name of a function, or for the end of a file's path
 */
record Suppression(String written, String check, String glob) {
    private static final Pattern FOR_CHECK = Pattern.compile("(\\w{2,}) *:(?!:) *(.*)");
    private static final Pattern CALL = Pattern.compile(" {4}at (.*) \\((.*):\\d+\\)");
    private static final Pattern ARGUMENTS = Pattern.compile("<[^<>]*>");
    private static final Pattern KERNEL = Pattern.compile("Kernel (.*?), block \\(");

    static Suppression read(String written) {
        Matcher parts = FOR_CHECK.matcher(written);
        if (written.matches(".*: *\\d*")) {
            throw Values.invalid(
                    "suppressHazards", written, "a function or a file, with no line, such as races:reduce or leaks:*");
        }
        if (!parts.matches()) {
            return new Suppression(written, "", glob(written));
        }
        String check = Values.choice(
                "the check before the colon in suppressHazards",
                parts.group(1),
                RunnerOptions.HAZARDS.toArray(String[]::new));
        return new Suppression(written, check, glob(parts.group(2)));
    }

    /** A kernel may be written with its type, as in a message. */
    private static String glob(String text) {
        return (text.endsWith(")") ? SymbolPattern.qualifiedName(text) : text)
                .replace('\\', '/')
                .replaceFirst("^\\./", "");
    }

    boolean matches(Finding finding) {
        return (check.isEmpty() || check.equals(finding.check()))
                && names(finding).stream().anyMatch(name -> SelectorUtils.match(glob, name));
    }

    /** The kernel, and the functions and files of the finding's own calls and of a race's other access. */
    private static List<String> names(Finding finding) {
        List<String> names = new ArrayList<>(List.of(""));
        Matcher kernel = KERNEL.matcher(finding.text());
        if (kernel.lookingAt()) {
            names.addAll(functionNames(SymbolPattern.qualifiedName(kernel.group(1))));
        }
        for (String line : finding.text().lines().skip(1).toList()) {
            Matcher call = CALL.matcher(line);
            if (call.matches()) {
                names.addAll(functionNames(call.group(1)));
                names.addAll(ends(call.group(2), "/"));
            } else if (!line.startsWith("  The other is")) {
                break;
            }
        }
        return names;
    }

    /** With and without its namespaces and its templates' arguments. */
    private static List<String> functionNames(String name) {
        String bare = name;
        while (ARGUMENTS.matcher(bare).find()) {
            bare = ARGUMENTS.matcher(bare).replaceAll("");
        }
        return Stream.concat(ends(name, "::").stream(), ends(bare, "::").stream())
                .toList();
    }

    private static List<String> ends(String text, String separator) {
        List<String> parts = List.of(text.split(separator, -1));
        return IntStream.range(0, parts.size())
                .mapToObj(first -> String.join(separator, parts.subList(first, parts.size())))
                .toList();
    }
}
