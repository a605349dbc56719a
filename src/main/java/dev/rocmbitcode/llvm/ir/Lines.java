package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams a module's lines. A large table is one line of IR, so only the head of such a line is held in memory. */
final class Lines implements Closeable {
    private static final int HEAD = 1 << 20;

    private final Reader in;
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int limit;
    private boolean cut;

    /** Gives the line to write in place of a line, or null to drop it. */
    interface Edit {
        @Nullable
        String apply(String line) throws IOException;
    }

    /** Edits the line of a large table, which is given as a file that holds only that line. */
    interface TableEdit {
        void apply(Path line) throws IOException;
    }

    private Lines(Path file) throws IOException {
        this.in = new InputStreamReader(Files.newInputStream(file), UTF_8);
    }

    static void read(Path file, Consumer<String> reader) throws IOException {
        try (Lines lines = new Lines(file)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                reader.accept(line);
                lines.copyTail(null);
            }
        }
    }

    /** Copies a module through an edit, which sees only the head of a large table. */
    static void edit(Path source, Path target, Edit edit) throws IOException {
        edit(source, target, edit, null);
    }

    /**
     * Copies a module through an edit. Each large table goes to {@code tables} instead, in a file beside the target.
     */
    static void edit(Path source, Path target, Edit edit, @Nullable TableEdit tables) throws IOException {
        try (Lines lines = new Lines(source);
                Writer out = Files.newBufferedWriter(target)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (lines.cut && tables != null) {
                    lines.editTable(line, target.resolveSibling(target.getFileName() + ".line"), tables, out);
                    continue;
                }
                String edited = edit.apply(line);
                if (edited == null) {
                    lines.copyTail(null);
                } else {
                    out.write(edited);
                    lines.copyTail(out);
                    out.write('\n');
                }
            }
        }
    }

    private void editTable(String head, Path file, TableEdit edit, Writer out) throws IOException {
        try (Writer line = Files.newBufferedWriter(file)) {
            line.write(head);
            copyTail(line);
        }
        edit.apply(file);
        try (Reader edited = Files.newBufferedReader(file)) {
            edited.transferTo(out);
        }
        out.write('\n');
        Files.delete(file);
    }

    private @Nullable String next() throws IOException {
        StringBuilder line = new StringBuilder(0);
        while (fill()) {
            int start = position;
            int end = advance();
            if (end < limit && line.isEmpty()) {
                return new String(buffer, start, end - start);
            }
            line.append(buffer, start, end - start);
            cut = end == limit && line.length() > HEAD && isVariable(line);
            if (end < limit || cut) {
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    private static boolean isVariable(StringBuilder line) {
        return line.charAt(0) == '@' && !line.substring(0, 6).equals("@llvm.");
    }

    private void copyTail(@Nullable Writer out) throws IOException {
        while (cut && fill()) {
            int start = position;
            int end = advance();
            if (out != null) {
                out.write(buffer, start, end - start);
            }
            cut = end == limit;
        }
    }

    /** Moves past the next line end in the buffer, and gives its index, or the limit if there is none. */
    private int advance() {
        int end = position;
        while (end < limit && buffer[end] != '\n') {
            end++;
        }
        position = end + 1;
        return end;
    }

    private boolean fill() throws IOException {
        if (position >= limit) {
            position = 0;
            limit = in.read(buffer);
        }
        return limit > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
