package dev.rocmbitcode.ir;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads which LLVM wrote a bitcode file, from its identification block. It works where no tool can read the rest. */
public final class Producer {
    private static final String CHAR6 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    private static final long MAGIC = 0xDEC04342L;
    private static final int IDENTIFICATION_BLOCK = 13;
    private static final int CHAR6_ENCODING = 4;

    private final ByteBuffer bytes;
    private int bit;

    private Producer(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    /**
     * The producer, such as {@code LLVM19.1.7}, or empty if the file does not start with LLVM's identification block.
     */
    public static Optional<String> of(Path bitcode) throws IOException {
        try (InputStream in = Files.newInputStream(bitcode)) {
            return new Producer(ByteBuffer.wrap(in.readNBytes(256))).read();
        } catch (IndexOutOfBoundsException cutShort) {
            return Optional.empty();
        }
    }

    /** The first number in a producer or version text, or 0. */
    public static int major(String version) {
        Matcher number = Pattern.compile("\\d{1,6}").matcher(version);
        return number.find() ? Integer.parseInt(number.group()) : 0;
    }

    private Optional<String> read() {
        if (fixed(32) != MAGIC || fixed(2) != 1 || variable(8) != IDENTIFICATION_BLOCK) {
            return Optional.empty();
        }
        int idWidth = (int) variable(4);
        bit = (bit + 31) / 32 * 32 + 32;
        // LLVM defines one abbreviation, [literal 1, array, char6], and uses it unless the text has other characters.
        if (fixed(idWidth) != 2 || variable(5) != 3 || fixed(1) != 1 || variable(8) != 1) {
            return Optional.empty();
        }
        fixed(4);
        if (fixed(4) >> 1 != CHAR6_ENCODING) {
            return Optional.empty();
        }
        boolean abbreviated = fixed(idWidth) != 3;
        if (!abbreviated) {
            variable(6);
        }
        StringBuilder text = new StringBuilder();
        for (long length = variable(6); length > 0; length--) {
            text.append(abbreviated ? CHAR6.charAt((int) fixed(6)) : (char) variable(6));
        }
        return Optional.of(text.toString());
    }

    private long fixed(int width) {
        long value = 0;
        for (int i = 0; i < width; i++, bit++) {
            value |= (long) ((bytes.get(bit / 8) >> (bit % 8)) & 1) << i;
        }
        return value;
    }

    private long variable(int width) {
        long value = 0;
        long more = 1L << (width - 1);
        for (int shift = 0; ; shift += width - 1) {
            long chunk = fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if ((chunk & more) == 0) {
                return value;
            }
        }
    }
}
