package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;

/** The engine's own folder inside an output folder. One build at a time holds it. */
final class Workspace implements Closeable {
    private final Path directory;
    private final FileChannel lock;
    private final Path scratch;
    private final AtomicInteger jobs = new AtomicInteger();

    Workspace(Path directory, Listener listener) throws IOException {
        this.directory = Files.createDirectories(directory);
        lock = acquire(directory.resolve("lock"), listener);
        // A tool that outlived a killed build may still be writing, so no two builds use the same names.
        scratch = directory.resolve("scratch").resolve(Long.toString(System.currentTimeMillis(), 36));
        discard(directory.resolve("scratch"));
    }

    private static FileChannel acquire(Path file, Listener listener) throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            for (boolean first = true; !tryLock(channel); first = false) {
                if (first) {
                    listener.note("Waiting for another build that is using " + file);
                }
                Thread.sleep(100);
            }
            return channel;
        } catch (InterruptedException e) {
            channel.close();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the build was interrupted");
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisJvm) {
            return false;
        }
    }

    Path directory() {
        return directory;
    }

    Path newScratch() throws IOException {
        return Files.createDirectories(scratch.resolve(String.valueOf(jobs.incrementAndGet())));
    }

    /** Deletes a scratch folder. What cannot be deleted now is tried again by the next build. */
    static void discard(Path folder) {
        File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        for (File entry : requireNonNullElse(entries, new File[0])) {
            discard(entry.toPath());
        }
        boolean unused = folder.toFile().delete();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
