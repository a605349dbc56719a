package dev.rocmbitcode.llvm.toolchain.packed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.OptionalLong;

/** The path of the loader in a 64-bit, little-endian ELF program, which the kernel starts in its place. */
public final class ElfInterpreter {
    private static final int MAGIC = 0x464c457f;
    private static final int PT_INTERP = 3;
    private static final int HEADER_SIZE = 56;
    private static final int OFFSET = 8;
    private static final int FILE_SIZE = 32;

    private ElfInterpreter() {}

    public static boolean isElf(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return read(channel, 0, 4).getInt(0) == MAGIC;
        }
    }

    /** The loader. A program that is linked statically has none. */
    public static Optional<Path> of(Path program) throws IOException {
        try (FileChannel channel = FileChannel.open(program)) {
            OptionalLong at = header(channel);
            if (at.isEmpty()) {
                return Optional.empty();
            }
            ByteBuffer header = read(channel, at.getAsLong(), HEADER_SIZE);
            byte[] path = read(channel, header.getLong(OFFSET), (int) header.getLong(FILE_SIZE))
                    .array();
            return Optional.of(Path.of(new String(path, UTF_8).replace("\0", "")));
        }
    }

    /** Gives a program that has a loader another one. The kernel reads the path from anywhere in the file, so it goes at the end. */
    static void set(Path program, Path loader) throws IOException {
        try (FileChannel channel = FileChannel.open(program, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            long at = header(channel).orElseThrow();
            byte[] path = (loader + "\0").getBytes(UTF_8);
            ByteBuffer header = read(channel, at, HEADER_SIZE)
                    .putLong(OFFSET, channel.size())
                    .putLong(FILE_SIZE, path.length);
            channel.write(ByteBuffer.wrap(path), channel.size());
            channel.write(header.clear(), at);
        }
    }

    /** Where the program header that names the loader is. */
    private static OptionalLong header(FileChannel channel) throws IOException {
        ByteBuffer file = read(channel, 0, 64);
        for (int i = 0; file.getInt(0) == MAGIC && i < file.getShort(56); i++) {
            long at = file.getLong(32) + (long) i * HEADER_SIZE;
            if (read(channel, at, 4).getInt(0) == PT_INTERP) {
                return OptionalLong.of(at);
            }
        }
        return OptionalLong.empty();
    }

    private static ByteBuffer read(FileChannel channel, long at, int size) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        channel.read(bytes, at);
        return bytes;
    }
}
