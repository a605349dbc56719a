package dev.rocmbitcode.llvm.ir;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A view of an ASCII file as a {@code CharSequence}, with only one page in memory at a time. */
final class FileText implements CharSequence, Closeable {
    private static final int PAGE = 1 << 16;

    private final RandomAccessFile file;
    private final int length;
    private final byte[] page = new byte[PAGE];
    private int start = -PAGE;

    FileText(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
        length = (int) Math.min(file.length(), Integer.MAX_VALUE);
        if (length != file.length()) {
            file.close();
            throw new IOException(path + " is a line of more than 2 GB, which no replacement can search");
        }
    }

    @Override
    public char charAt(int index) {
        if (index < start || index - start >= PAGE) {
            // Keep some text before the index too, because a regular expression search also moves backwards.
            start = Math.max(0, index - PAGE / 4);
            try {
                file.seek(start);
                file.readFully(page, 0, Math.min(PAGE, length - start));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return (char) (page[index - start] & 0xff);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return new StringBuilder(to - from).append(this, from, to);
    }

    @Override
    public String toString() {
        return subSequence(0, length).toString();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
