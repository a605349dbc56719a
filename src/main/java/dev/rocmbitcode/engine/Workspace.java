package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.FileLocks;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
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
        Path file = directory.resolve("lock");
        lock = FileLocks.acquire(file, patience, () -> listener.note("Waiting for another build that is using " + file))
                .orElseThrow(() -> new Busy(file, patience));
        // A tool that outlived a killed build may still be writing, so no two builds use the same names.
        scratch = directory.resolve("scratch").resolve(Long.toString(System.currentTimeMillis(), 36));
        discard(directory.resolve("scratch"));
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
