package dev.rocmbitcode.feature.watch;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Waits until inputs have changed and then stayed as they are for a moment.
 *
 * <p>Only comparing the files decides what has changed, because the operating system's events are lost on network file
 * systems, in some containers and behind symbolic links. But polling thousands of files often enough to feel instant
 * would keep a core busy. So the polling is slow, and an event makes the next poll happen at once.
 */
final class ChangeDetector implements Closeable {
    /** The wait between polls, as a multiple of the time that one takes: polling uses about 1% of a core. */
    private static final int IDLE_FACTOR = 100;

    private static final long SHORTEST_WAIT_MILLIS = 250;
    private static final long LONGEST_WAIT_MILLIS = 5000;

    /** Limits the polls that a busy unrelated file, such as a log, can cause. */
    private static final long REST_MILLIS = 20;

    private final FolderEvents events = new FolderEvents();
    private final Supplier<Map<Path, String>> changes;
    private final Supplier<Set<Path>> folders;
    private final Duration quiet;

    /**
     * Takes the equivalents of {@link WatchedModule#changes} and {@link WatchedModule#folders}.
     *
     * @param quiet changes that are no further apart than this count as one
     */
    ChangeDetector(Supplier<Map<Path, String>> changes, Supplier<Set<Path>> folders, Duration quiet) {
        this.changes = changes;
        this.folders = folders;
        this.quiet = quiet;
    }

    /** Returns the paths that have changed, of which there is at least one. */
    Set<Path> await() throws InterruptedException {
        boolean foldersMayDiffer = true;
        while (true) {
            long start = System.nanoTime();
            Map<Path, String> found = changes.get();
            long millis =
                    Duration.ofNanos(IDLE_FACTOR * (System.nanoTime() - start)).toMillis();
            found = onceQuiet(found, start);
            if (!found.isEmpty()) {
                return found.keySet();
            }
            // A change in a folder that was not listened to yet has caused no event, so poll again first.
            if (!foldersMayDiffer || !events.listenTo(folders.get())) {
                Thread.sleep(REST_MILLIS);
                foldersMayDiffer = events.await(
                        Duration.ofMillis(Math.max(SHORTEST_WAIT_MILLIS, Math.min(millis, LONGEST_WAIT_MILLIS))));
            }
        }
    }

    /** Polls until two polls agree. The result is empty if the changes were undone, as when a file came and went. */
    private Map<Path, String> onceQuiet(Map<Path, String> first, long firstStart) throws InterruptedException {
        Map<Path, String> before = Map.of();
        Map<Path, String> found = first;
        long start = firstStart;
        while (!found.equals(before)) {
            Thread.sleep(Math.max(
                    REST_MILLIS, quiet.minusNanos(System.nanoTime() - start).toMillis()));
            before = found;
            start = System.nanoTime();
            found = changes.get();
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        events.close();
    }
}
