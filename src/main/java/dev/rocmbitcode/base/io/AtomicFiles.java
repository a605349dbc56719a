package dev.rocmbitcode.base.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;

/** Writes that another process sees whole or not at all. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Produces a file's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public static void write(Path file, byte[] bytes) throws IOException {
        write(file, out -> out.write(bytes));
    }

    public static void write(Path file, Content content) throws IOException {
        // Not createTempFile: it gives no one else permission to read, and seeds a SecureRandom.
        write(file, Long.toHexString(new Random().nextLong()), false, content);
    }

    private static void write(Path file, String tag, boolean executable, Content content) throws IOException {
        Files.createDirectories(file.getParent());
        Path partial = partial(file, tag);
        try {
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                content.writeTo(out);
            }
            if (executable) {
                boolean unused = partial.toFile().setExecutable(true, false);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static Path partial(Path file, String tag) {
        return file.resolveSibling("." + tag + ".partial");
    }

    /**
     * Moves a file over the target, which may be on another file system.
     *
     * @param writer identifies the caller, which must not write the target concurrently. The temporary file is named
     *     after it, so that a partial copy left by a killed build is removed the next time
     */
    public static void move(Path source, Path target, String writer) throws IOException {
        Files.createDirectories(target.getParent());
        try {
            Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException otherFileSystem) {
            String tag = Sha256.of(List.of(writer, target.toString())).substring(0, 16);
            Files.deleteIfExists(partial(target, tag));
            write(target, tag, Files.isExecutable(source), out -> Files.copy(source, out));
        }
    }
}
