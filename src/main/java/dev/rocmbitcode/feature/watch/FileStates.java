package dev.rocmbitcode.feature.watch;

import dev.rocmbitcode.base.io.Stamp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What some paths held at one time: nothing, a folder, or a file with a certain {@link Stamp}. A folder's own stamp is
 * left out, because any swap file in it changes that.
 */
record FileStates(Map<Path, String> states) {
    static final FileStates NONE = new FileStates(Map.of());

    private static final String ABSENT = "absent";
    private static final String FOLDER = "folder";

    /** Equals no state on disk, so the path counts as changed. */
    private static final String UNKNOWN = "unknown";

    /** The same paths, as they are now. */
    FileStates now() {
        Map<Path, String> present = new HashMap<>();
        states.keySet().forEach(path -> present.put(path, state(stamp(path))));
        return new FileStates(present);
    }

    FileStates plus(FileStates later) {
        Map<Path, String> all = new HashMap<>(states);
        all.putAll(later.states);
        return new FileStates(all);
    }

    /**
     * Given these states from just before a build, the states that the build has worked from. A path that changed
     * during the build then differs from its state, so the change is not lost.
     *
     * @param examined the paths that the build looked at, and whether each existed then
     */
    FileStates forBuild(Map<Path, Boolean> examined, Instant start) {
        Map<Path, String> seen = new HashMap<>();
        examined.forEach((path, existed) -> {
            String state = states.get(path);
            if (state == null) {
                Optional<Stamp> stamp = stamp(path);
                state = isWrittenSince(stamp, start) ? UNKNOWN : state(stamp);
            }
            seen.put(path, existed == state.equals(ABSENT) ? UNKNOWN : state);
        });
        return new FileStates(seen);
    }

    /** The paths that are in another state now, each with that state. */
    Map<Path, String> changes() {
        Map<Path, String> changes = new HashMap<>();
        states.forEach((path, before) -> {
            Optional<Stamp> stamp = stamp(path);
            if (!state(stamp).equals(before)) {
                changes.put(path, describe(stamp));
            }
        });
        return changes;
    }

    /** A path's present state, which differs from any earlier result if the path may have been written since. */
    static String describe(Path path) {
        return describe(stamp(path));
    }

    private static String describe(Optional<Stamp> stamp) {
        // Where file times are whole seconds, a second save can leave the stamp as it is, until that second is over.
        Instant now = Instant.now();
        return isWrittenSince(stamp, now) ? "unsettled at " + now : state(stamp);
    }

    /** For each path, the nearest folder above it that exists. */
    Set<Path> folders() {
        Set<Path> parents = new HashSet<>();
        states.keySet().forEach(path -> parents.add(path.resolveSibling("")));
        Set<Path> folders = new HashSet<>();
        parents.forEach(parent -> folders.add(nearestFolder(parent)));
        return folders;
    }

    /** The path itself if it is a folder, or else the nearest folder above it. */
    static Path nearestFolder(Path path) {
        Path parent = path.getParent();
        return parent == null || Files.isDirectory(path) ? path : nearestFolder(parent);
    }

    private static Optional<Stamp> stamp(Path path) {
        // Many of the paths are absent, and for each of those Stamp would pay for an exception.
        return path.toFile().exists() ? Stamp.of(path) : Optional.empty();
    }

    private static boolean isWrittenSince(Optional<Stamp> stamp, Instant time) {
        return stamp.isPresent() && stamp.get().regular() && stamp.get().mayHaveChangedSince(time);
    }

    private static String state(Optional<Stamp> stamp) {
        return stamp.map(found -> found.regular() ? found.token() : FOLDER).orElse(ABSENT);
    }
}
