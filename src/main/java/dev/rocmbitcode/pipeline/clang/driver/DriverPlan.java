package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.model.library.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What clang's driver would do with some arguments, as {@code -###} prints it.
 *
 * @param invocations the {@code clang -cc1} commands
 * @param steps how many programs it would run in all
 */
public record DriverPlan(List<Invocation> invocations, int steps, List<String> warnings, List<String> errors) {
    private static final Pattern WORD = Pattern.compile(" \"((?:[^\"\\\\]++|\\\\.)*+)\"", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    public static DriverPlan parse(Exit exit) {
        String text = exit.output();
        List<Invocation> invocations = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        int steps = 0;
        Matcher word = WORD.matcher(text);
        for (int at = 0; at < text.length(); ) {
            List<String> command = new ArrayList<>();
            // A quoted argument may hold a line break, so read the command before looking for the end of the line.
            for (; word.region(at, text.length()).lookingAt(); at = word.end()) {
                command.add(ESCAPE.matcher(word.group(1)).replaceAll("$1"));
            }
            int end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
            String line = text.substring(at, end).strip();
            at = end + 1;
            steps += command.isEmpty() ? 0 : 1;
            if (command.size() > 2 && command.get(1).equals("-cc1")) {
                invocations.add(Invocation.parse(command.subList(2, command.size() - 1)));
            } else if (line.contains("error: ")) {
                // Errors are found by their text, because an old clang exits with 0 despite them.
                errors.add(line);
            } else if (line.contains("warning: ")) {
                warnings.add(line);
            }
        }
        if (errors.isEmpty() && !exit.succeeded()) {
            errors.add(("clang " + exit.description() + "\n" + text).strip());
        }
        return new DriverPlan(invocations, steps, warnings, errors);
    }

    DriverPlan unstable() {
        return new DriverPlan(invocations.stream().map(Invocation::unstable).toList(), steps, warnings, errors);
    }
}
