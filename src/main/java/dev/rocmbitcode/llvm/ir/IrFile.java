package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A file of text IR that is read in any order, with little of it in memory. LLVM prints nothing but ASCII. */
final class IrFile implements Closeable {
    private static final int MOST_AT_ONCE = 1 << 18;

    private final Path path;
    private final RandomAccessFile file;

    /** The bytes last read. Most reads are short, and follow each other. */
    private final byte[] window = new byte[1 << 14];

    private Span windowSpan = new Span(0, 0);

    /** Receives each line, with its line end. */
    interface LineReader {
        void line(byte first, long start, long end) throws IOException;
    }

    IrFile(Path path) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "r");
    }

    void lines(LineReader reader) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long offset = 0;
        long start = 0;
        byte first = 0;
        try (InputStream in = Files.newInputStream(path)) {
            for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                for (int at = 0; at < count; at++) {
                    first = offset + at == start ? buffer[at] : first;
                    at = endOfLine(buffer, at, count);
                    if (at < count) {
                        reader.line(first, start, offset + at + 1);
                        start = offset + at + 1;
                    }
                }
                offset += count;
            }
        }
    }

    private static int endOfLine(byte[] buffer, int from, int count) {
        int at = from;
        while (at < count && buffer[at] != '\n') {
            at++;
        }
        return at;
    }

    String text(Span span) throws IOException {
        return new String(read(span.start(), Math.toIntExact(span.length())), ISO_8859_1);
    }

    /** Copies a range of any length. The renaming may read this file too. */
    void copy(Span span, Renaming renaming, OutputStream out) throws IOException {
        Tokens tokens = new Tokens(renaming, out);
        int most = MOST_AT_ONCE;
        for (long at = span.start(); at < span.end(); ) {
            byte[] part = read(at, (int) Math.min(most, span.end() - at));
            boolean last = at + part.length == span.end();
            int taken = tokens.feed(part, last ? part.length : wholeLines(part), last);
            most = taken == 0 ? 2 * most : most;
            at += taken;
        }
    }

    /** The length of the whole lines in a part, or all of it if it lies within the one line of a large table. */
    private static int wholeLines(byte[] part) {
        int end = part.length;
        while (end > 0 && part[end - 1] != '\n') {
            end--;
        }
        return end == 0 ? part.length : end;
    }

    private byte[] read(long start, int length) throws IOException {
        if (length > window.length) {
            byte[] bytes = new byte[length];
            file.seek(start);
            file.readFully(bytes);
            return bytes;
        }
        if (start < windowSpan.start() || start + length > windowSpan.end()) {
            file.seek(start);
            file.readFully(window, 0, length);
            int more = Math.max(0, file.read(window, length, window.length - length));
            windowSpan = new Span(start, start + length + more);
        }
        int from = (int) (start - windowSpan.start());
        return Arrays.copyOfRange(window, from, from + length);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
