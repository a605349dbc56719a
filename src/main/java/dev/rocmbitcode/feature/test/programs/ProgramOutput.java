package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Excerpt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Takes all that a test program prints. A file gets most of it, and memory only the little that a verdict holds. Close
 * it before asking what it holds.
 */
final class ProgramOutput extends OutputStream {
    private static final int LINES_SHOWN = 50;
    private static final Pattern GOOGLETEST_FAILURE = Pattern.compile("\n\\[  FAILED  ] |\\d: Failure\r?\n");

    /** No match of {@link #GOOGLETEST_FAILURE} is longer. */
    private static final int OVERLAP = 16;

    private final String name;
    private final Excerpt toFile;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final Excerpt toMemory;
    private String previous = "\n";
    private boolean googleTestFailed;

    /** {@code name} is how messages refer to the file. */
    ProgramOutput(Path file, String name) throws IOException {
        this.name = name;
        toFile = new Excerpt(Files.newOutputStream(file), 15 << 20, 1 << 20, "");
        toMemory = new Excerpt(kept, 16 << 10, 16 << 10, ". See " + name);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        toFile.write(bytes, offset, count);
        toMemory.write(bytes, offset, count);
        // The failure may be in a part that neither excerpt keeps, and may straddle two writes.
        String text = previous + new String(bytes, offset, count, ISO_8859_1);
        googleTestFailed = googleTestFailed || GOOGLETEST_FAILURE.matcher(text).find();
        previous = text.substring(Math.max(0, text.length() - OVERLAP));
    }

    @Override
    public void close() throws IOException {
        toMemory.close();
        toFile.close();
    }

    boolean googleTestFailed() {
        return googleTestFailed;
    }

    /** The start and the end of the output, for a report. */
    String excerpt() {
        return kept.toString(UTF_8);
    }

    /** The last lines of the output, each after a line break, for a message. */
    String lastLines() {
        List<String> lines = excerpt().stripTrailing().lines().toList();
        int hidden = Math.max(0, lines.size() - LINES_SHOWN);
        return (hidden == 0 ? "" : "\n(Earlier lines are in " + name + ".)")
                + lines.stream().skip(hidden).map(line -> "\n" + line).collect(joining());
    }
}
