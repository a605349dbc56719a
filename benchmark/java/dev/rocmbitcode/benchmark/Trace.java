package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of the actions that a build of the plugin really ran, from its trace of one event a line. */
record Trace(List<String> ran) {
    private static final Pattern OUTCOME = Pattern.compile("\"cat\"\\s*:\\s*\"(ran|cached|current)\"");
    private static final Pattern NAME = Pattern.compile("\"name\"\\s*:\\s*\"([^\"]*)");
    private static final List<String> COMPILER_OR_OPT = List.of("precompile", "compile", "internalize", "optimize");

    static Trace read(Path file) throws IOException {
        List<String> ran = new ArrayList<>();
        boolean anyAction = false;
        for (String line : Files.exists(file) ? Files.readAllLines(file, UTF_8) : List.<String>of()) {
            Matcher outcome = OUTCOME.matcher(line);
            Matcher name = NAME.matcher(line);
            if (outcome.find() && name.find()) {
                anyAction = true;
                if (outcome.group(1).equals("ran")) {
                    ran.add(name.group(1));
                }
            }
        }
        // Otherwise a change of format would read as a build that ran nothing.
        if (!anyAction) {
            throw new IOException(file + " is missing or lists no action.");
        }
        return new Trace(List.copyOf(ran));
    }

    int actions() {
        return ran.size();
    }

    int compilerOrOptRuns() {
        return (int) ran.stream()
                .filter(name -> COMPILER_OR_OPT.stream().anyMatch(name::startsWith))
                .count();
    }
}
