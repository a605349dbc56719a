package dev.rocmbitcode.base.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;

/** Locks that exclude other processes, and other threads of this one. */
public final class FileLocks {
    private FileLocks() {}

    /**
     * Takes the lock on a file, which closing the result gives up. Gives empty if another still holds it after some time.
     *
     * @param waiting is run once if the lock is taken at first
     */
    public static Optional<FileChannel> acquire(Path file, Duration patience, Runnable waiting) throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        long start = System.nanoTime();
        boolean locked = false;
        try {
            for (boolean first = true; !tryLock(channel); first = false) {
                if (first) {
                    waiting.run();
                } else if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) > 0) {
                    return Optional.empty();
                }
                Thread.sleep(100);
            }
            locked = true;
            return Optional.of(channel);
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
}
