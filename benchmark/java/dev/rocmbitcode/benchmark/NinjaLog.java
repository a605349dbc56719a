package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps of one cold build of one library, from {@code .ninja_log}. */
record NinjaLog(Path file, List<String> lines) {
    /** The outputs of a compile, of llvm-link and of opt, as CMakeLists.txt.in names them. */
    private static final List<String> STAGES = List.of("obj/[^/]+/[^/]+\\.bc", "obj/[^/]+\\.bc", "lib/[^/]+\\.bc");

    static NinjaLog read(Path file) throws IOException {
        return new NinjaLog(file, Files.readAllLines(file, UTF_8));
    }

    /** Each stage waits for the whole of the one before, so this is the sum of their slowest steps, in seconds. */
    double longestPath() throws IOException {
        long millis = 0;
        for (String output : STAGES) {
            // Start, end, modification time, output, hash of the command.
            Pattern entry = Pattern.compile("(\\d+)\t(\\d+)\t\\d+\t" + output + "\t\\w+");
            millis += lines.stream()
                    .map(entry::matcher)
                    .filter(Matcher::matches)
                    .mapToLong(step -> Long.parseLong(step.group(2)) - Long.parseLong(step.group(1)))
                    .max()
                    .orElseThrow(() -> new IOException(file + " lists no output that matches " + output + "."));
        }
        return millis / 1e3;
    }
}
