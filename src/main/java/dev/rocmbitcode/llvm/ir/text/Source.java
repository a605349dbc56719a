package dev.rocmbitcode.llvm.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Text IR in a file or a string, which is read in any order with little of it in memory. LLVM prints nothing but ASCII. */
public final class Source implements Closeable {
    private static final boolean[] LINE_END = anyOf("\n");

    final String name;
    private final @Nullable RandomAccessFile file;
    private final long length;

    /** The bytes last read, which start at {@link #base}. Most reads are short, and follow each other. */
    private final byte[] window;

    private long base;
    private int filled;

    Source(String text) {
        name = "a piece of IR";
        file = null;
        window = text.getBytes(ISO_8859_1);
        filled = window.length;
        length = filled;
    }

    Source(Path path) throws IOException {
        name = path.toString();
        length = Files.size(path);
        file = new RandomAccessFile(path.toFile(), "r");
        window = new byte[1 << 14];
    }

    /** A table for {@link #find}. */
    static boolean[] anyOf(String characters) {
        boolean[] table = new boolean[256];
        characters.chars().forEach(character -> table[character] = true);
        return table;
    }

    public Span whole() {
        return new Span(0, length);
    }

    /** The line that starts at an offset, with its line end. */
    public Span line(long start) {
        return new Span(start, Math.min(length, find(LINE_END, true, start, length) + 1));
    }

    /** The character at an offset, or 0 outside the text. */
    public char at(long offset) {
        return offset < 0 || offset >= length ? 0 : (char) (window[index(offset)] & 0xff);
    }

    /** The offset of the first character in a range for which a table has a value, or else the range's end. */
    long find(boolean[] table, boolean value, long from, long end) {
        for (long offset = from; offset < end; ) {
            int first = index(offset);
            int stop = (int) Math.min(filled, first + end - offset);
            for (int i = first; i < stop; i++) {
                if (table[window[i] & 0xff] == value) {
                    return base + i;
                }
            }
            offset = base + stop;
        }
        return end;
    }

    /** Like {@link #find}, but it passes over each {@code %} unless a second table has the character after it. */
    long findUnlessLocal(boolean[] table, boolean[] locals, long from, long end) {
        for (long offset = from; offset < end; ) {
            int first = index(offset);
            int stop = (int) Math.min(filled, first + end - offset);
            byte[] bytes = window;
            for (int i = first; i < stop; i++) {
                if (table[bytes[i] & 0xff] && (bytes[i] != '%' || i + 1 == stop || locals[bytes[i + 1] & 0xff])) {
                    return base + i;
                }
            }
            offset = base + stop;
        }
        return end;
    }

    public String text(long start, long end) {
        if (start >= base && end <= base + filled) {
            return new String(window, (int) (start - base), (int) (end - start), ISO_8859_1);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(end - start));
        copy(start, end, bytes);
        return bytes.toString(ISO_8859_1);
    }

    public void copy(long start, long end, OutputStream out) {
        for (long offset = start; offset < end; ) {
            int first = index(offset);
            int count = (int) Math.min(filled - first, end - offset);
            try {
                out.write(window, first, count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            offset += count;
        }
    }

    private int index(long offset) {
        if (offset < base || offset >= base + filled) {
            // Reading often steps back a little.
            base = Math.max(0, offset - window.length / 16);
            filled = (int) Math.min(window.length, length - base);
            try {
                requireNonNull(file).seek(base);
                file.readFully(window, 0, filled);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return (int) (offset - base);
    }

    /** The error for syntax that the reader does not know. It names the line that holds an offset. */
    BuildException unknown(long offset, String expected) {
        Span line = line(0);
        int number = 1;
        for (; line.end() <= offset && line.end() < length; number++) {
            line = line(line.end());
        }
        return new BuildException(
                "The plugin cannot read line " + number + " of " + name + ". It expected " + expected
                        + " in column " + (offset - line.start() + 1) + " of:\n"
                        + text(line.start(), Math.min(line.end(), line.start() + 500))
                                .stripTrailing()
                        + "\nThis LLVM may be newer than the plugin. Use a later plugin, or choose an older toolchain with -Drocm.path.");
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
