package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Excerpt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Takes all that a test program prints. A file gets most of it, and memory only the little that a verdict holds. Close
 * it before asking what it holds.
 */
final class ProgramOutput extends OutputStream {
    private static final int LINES_SHOWN = 50;

    /** A longer line is cut into several. */
    private static final int LONGEST_LINE = 64 << 10;

    private final String name;
    private final Excerpt toFile;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final Excerpt toMemory;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Consumer<String> reader;

    /** {@code name} is how messages refer to the file. {@code reader} gets each line, also those that no excerpt keeps. */
    ProgramOutput(Path file, String name, Consumer<String> reader) throws IOException {
        this.reader = reader;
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
        for (int i = offset; i < offset + count; i++) {
            if (bytes[i] == '\n' || line.size() == LONGEST_LINE) {
                endLine();
            }
            if (bytes[i] != '\n' && bytes[i] != '\r') {
                line.write(bytes[i]);
            }
        }
    }

    /** Call it when the program has ended, since its last line may have no end. */
    void endLine() {
        if (line.size() > 0) {
            reader.accept(line.toString(UTF_8));
            line.reset();
        }
    }

    @Override
    public void close() throws IOException {
        toMemory.close();
        toFile.close();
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
