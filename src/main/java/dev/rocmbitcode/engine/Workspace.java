package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** The engine's own folder inside an output folder. One build at a time holds it. */
final class Workspace implements Closeable {
    private final Path directory;
    private final FileChannel lock;
    private final Path scratch;
    private final AtomicInteger jobs = new AtomicInteger();

    /** Thrown when another build still holds the folder after the timeout. */
    static final class Busy extends BuildException {
        private static final long serialVersionUID = 1L;

        Busy(Path lock, Duration waited) {
            super("Another build still holds " + lock + " after " + waited.toSeconds() + " s. End that build, give"
                    + " this one its own <outputDirectory>, or wait longer with -Drocm.timeout.");
        }
    }

    Workspace(Path directory, Duration patience, Listener listener) throws IOException {
        this.directory = Files.createDirectories(directory);
        lock = acquire(directory.resolve("lock"), patience, listener);
        // A tool that outlived a killed build may still be writing, so no two builds use the same names.
        scratch = directory.resolve("scratch").resolve(Long.toString(System.currentTimeMillis(), 36));
        discard(directory.resolve("scratch"));
    }

    private static FileChannel acquire(Path file, Duration patience, Listener listener) throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        long start = System.nanoTime();
        boolean locked = false;
        try {
            for (boolean first = true; !tryLock(channel); first = false) {
                if (first) {
                    listener.note("Waiting for another build that is using " + file);
                } else if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) > 0) {
                    throw new Busy(file, patience);
                }
                Thread.sleep(100);
            }
            locked = true;
            return channel;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the build was interrupted");
        } finally {
            if (!locked) {
                channel.close();
            }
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
