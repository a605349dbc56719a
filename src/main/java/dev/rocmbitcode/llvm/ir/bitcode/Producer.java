package dev.rocmbitcode.llvm.ir.bitcode;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads which LLVM wrote a bitcode file, from its identification block. It works where no tool can read the rest. */
public final class Producer {

    private static final long MAGIC = 0xDEC04342L;
    private static final int IDENTIFICATION_BLOCK = 13;
    private static final int PRODUCER_RECORD = 1;

    private Producer() {}

    /**
     * The producer, such as {@code LLVM19.1.7}, or empty if the file does not start with LLVM's identification block.
     */
    public static Optional<String> of(Path bitcode) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(bitcode)) {
            start = in.readNBytes(256);
        }
        StringBuilder text = new StringBuilder();
        Bitstream stream = new Bitstream(new ByteArrayInputStream(start));
        try {
            if (stream.fixed(32) == MAGIC) {
                stream.outermost(new Identification(text));
            }
        } catch (IOException | IndexOutOfBoundsException | ArithmeticException damaged) {
            // The producer is the block's first record, so it may have been read all the same.
        }
        return text.isEmpty() ? Optional.empty() : Optional.of(text.toString());
    }

    private record Identification(StringBuilder text) implements Bitstream.Block {
        @Override
        public void record(int code, long[] values, byte[] blob) {
            if (code == PRODUCER_RECORD) {
                LongStream.of(values).forEach(character -> text.append((char) character));
            }
        }

        @Override
        public Bitstream.@Nullable Block inner(int id) {
            return id == IDENTIFICATION_BLOCK ? this : null;
        }
    }

    /** The first number in a producer or version text, or 0. */
    public static int major(String version) {
        Matcher number = Pattern.compile("\\d{1,6}").matcher(version);
        return number.find() ? Integer.parseInt(number.group()) : 0;
    }

    /** Whether one version of LLVM is newer than another, by their major numbers and, where both have one, their minor. */
    public static boolean isNewer(String version, String other) {
        if (major(version) != major(other)) {
            return major(version) > major(other);
        }
        return version.contains(".")
                && other.contains(".")
                && major(version.substring(version.indexOf('.'))) > major(other.substring(other.indexOf('.')));
    }
}
