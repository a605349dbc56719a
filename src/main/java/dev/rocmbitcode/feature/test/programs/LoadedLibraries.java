package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a run depend on the shared libraries that it loaded or looked for in vain, since a new version of a library leaves
 * the program's bytes as they are. glibc's loader lists them, with those of dlopen, in one file for each process.
 */
record LoadedLibraries(Job job) {
    private static final String LOG = "loader";
    private static final Pattern FILE = Pattern.compile(" *\\d+:\\t *(?:trying file=|calling init: )(.+)");

    /** The environment variables that ask the loader for its list. */
    Map<String, String> variables() {
        return Map.of("LD_DEBUG", "libs", "LD_DEBUG_OUTPUT", job.scratch(LOG).toString());
    }

    /** Call it after the program has ended. */
    void report() throws IOException {
        Set<Path> files = new TreeSet<>();
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(job.scratch(""), LOG + ".*")) {
            for (Path log : logs) {
                try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
                    in.lines()
                            .map(FILE::matcher)
                            .filter(Matcher::matches)
                            .forEach(line -> files.add(job.roots().project().resolve(line.group(1))));
                }
            }
        }
        job.discovered(files.stream()
                .map(file -> new DiscoveredInput(
                        Files.isRegularFile(file) ? DiscoveredInput.Kind.CONTENT : DiscoveredInput.Kind.PRESENCE, file))
                .toList());
    }
}
