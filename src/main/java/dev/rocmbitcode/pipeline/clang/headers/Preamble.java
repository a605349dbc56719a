package dev.rocmbitcode.pipeline.clang.headers;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The plain includes and defines that a file starts with.
 *
 * @param once whether including it again does nothing
 * @param guard its include guard macro, if it has one
 * @param whole whether the file holds nothing else
 * @param size the file's length
 */
public record Preamble(
        List<Step> steps, boolean once, @Nullable String guard, boolean whole, int size) {

    private static final Pattern NOT_DEFINED =
            Pattern.compile("#\\s*(?:ifndef\\s+|if\\s*!\\s*defined[\\s(]+)(\\w+)[\\s)]*");

    /** One directive. */
    public sealed interface Step {}

    public record Includes(Include include) implements Step {}

    public record Defines(String macro) implements Step {}

    static Preamble of(String text) {
        LogicalLines lines = new LogicalLines(text);
        List<Step> steps = new ArrayList<>();
        boolean once = false;
        String line = lines.next();
        if (isPragmaOnce(line)) {
            once = true;
            line = lines.next();
        }
        Matcher condition = NOT_DEFINED.matcher(line);
        String guard = condition.matches() ? condition.group(1) : null;
        if (guard != null && !(step(lines.next()) instanceof Defines defines && defines.macro.equals(guard))) {
            return new Preamble(steps, once, null, false, text.length());
        }
        for (line = guard == null ? line : lines.next(); !line.isEmpty(); line = lines.next()) {
            Step step = step(line);
            if (step != null) {
                steps.add(step);
            } else if (!isPragmaOnce(line)) {
                break;
            }
        }
        if (guard == null) {
            return new Preamble(steps, once, null, line.isEmpty(), text.length());
        }
        return closesAtTheEnd(line, lines)
                ? new Preamble(steps, true, guard, keyword(line).equals("endif"), text.length())
                : new Preamble(List.of(), once, null, false, text.length());
    }

    /** Whether the include guard's {@code #if} has no other branch, and its {@code #endif} is the file's last line. */
    private static boolean closesAtTheEnd(String first, LogicalLines lines) {
        int depth = 1;
        for (String line = first; !line.isEmpty(); line = lines.next()) {
            String keyword = keyword(line);
            depth += keyword.startsWith("if") ? 1 : keyword.equals("endif") ? -1 : 0;
            if (depth == 0) {
                return lines.next().isEmpty();
            }
            if (depth == 1 && keyword.startsWith("el")) {
                return false;
            }
        }
        return false;
    }

    private static @Nullable Step step(String line) {
        Directive directive = line.startsWith("#") ? Directive.of(line) : new Directive("", line);
        if (directive.keyword().equals("define")) {
            return new Defines(directive.subject());
        }
        Include include = directive.keyword().equals("include") ? Include.at(directive.rest(), 0, false) : null;
        return include == null ? null : new Includes(include);
    }

    private static boolean isPragmaOnce(String line) {
        return line.endsWith("once") && line.matches("#\\s*pragma\\s+once");
    }

    private static String keyword(String line) {
        return line.startsWith("#") ? Directive.of(line).keyword() : "";
    }
}
