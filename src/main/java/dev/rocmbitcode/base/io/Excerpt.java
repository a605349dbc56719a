package dev.rocmbitcode.base.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Passes on the start of a stream at once, and its end on closing. If the stream is longer than the two together, a line
 * between them says how much is left out.
 */
public final class Excerpt extends OutputStream {
    private final OutputStream target;
    private final long start;
    private final String remark;
    private final int end;

    /** The bytes after the start. Those that can no longer be part of the end are dropped now and then. */
    private final ByteArrayOutputStream rest = new ByteArrayOutputStream();

    private long written;

    /**
     * Takes the sizes of the start and the end in bytes.
     *
     * @param remark more for the line in the gap to say, such as where to find what is left out
     */
    public Excerpt(OutputStream target, long start, int end, String remark) {
        this.target = target;
        this.start = start;
        this.end = end;
        this.remark = remark;
    }

    /** A text with at most so many bytes of its start, and as many of its end. */
    public static String of(String text, int size) {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        try (Excerpt excerpt = new Excerpt(kept, size, size, "")) {
            excerpt.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return kept.toString(UTF_8);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        int passed = (int) Math.max(0, Math.min(count, start - written));
        target.write(bytes, offset, passed);
        rest.write(bytes, offset + passed, count - passed);
        written += count;
        if (rest.size() > 2 * end) {
            keepOnlyEnd();
        }
    }

    private void keepOnlyEnd() {
        byte[] bytes = rest.toByteArray();
        rest.reset();
        rest.write(bytes, bytes.length - end, end);
    }

    @Override
    public void close() throws IOException {
        try (target) {
            long leftOut = written - start - end;
            if (leftOut > 0) {
                keepOnlyEnd();
                target.write(("\n[" + leftOut + " more bytes are left out here" + remark + "]\n").getBytes(UTF_8));
            }
            rest.writeTo(target);
        }
    }
}
