package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.io.Locations;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Stamp;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Detects an input that changed during the build, so that its digest may not match what the action read. Any change
 * since planning began counts, because planning reads sources too, and a helper action may have read a file long before
 * the action that needs it.
 */
final class ConcurrentEdits {

    private final Graph graph;
    private final Roots roots;
    private final Fingerprints fingerprints;
    private final Instant start;
    private final Map<Path, Boolean> rerouted = new HashMap<>();

    /** Create one for each action, after the action has run, because it caches what it sees on disk. */
    ConcurrentEdits(Graph graph, Roots roots, Fingerprints fingerprints, Instant start) {
        this.graph = graph;
        this.roots = roots;
        this.fingerprints = fingerprints;
        this.start = start;
    }

    /** The name of the first declared or discovered input that may have changed during the build. */
    Optional<String> among(Collection<Path> declared, List<InputSet> discovered) throws IOException {
        for (Path input : declared) {
            if (!graph.writes(input) && !contentHeld(roots.name(input))) {
                return Optional.of(roots.name(input));
            }
        }
        for (InputSet set : discovered) {
            for (String key : set.values().keySet()) {
                if (!held(key)) {
                    return Optional.of(Fingerprints.name(key));
                }
            }
        }
        return Optional.empty();
    }

    private boolean held(String key) throws IOException {
        DiscoveredInput.Kind kind = Fingerprints.kind(key);
        if (kind == DiscoveredInput.Kind.CONTENT) {
            return contentHeld(Fingerprints.name(key));
        }
        String value = fingerprints.value(key);
        if (kind == DiscoveredInput.Kind.PRESENCE && !value.equals(Fingerprints.ABSENT)) {
            // A header that appeared after the compiler looked for it would be recorded as present, though never used.
            Path path = roots.resolve(Fingerprints.name(key));
            return Stamp.of(path)
                    .filter(stamp -> !stamp.regular() || isOld(path, stamp))
                    .isPresent();
        }
        return value.equals(fingerprints.observe(key));
    }

    private boolean contentHeld(String name) throws IOException {
        Path file = roots.resolve(name);
        Stamp stamp = Stamp.of(file).orElse(null);
        return stamp != null && fingerprints.hasSameStamp(name, stamp) && isOld(file, stamp);
    }

    /**
     * Whether a file is unchanged since planning began. The build's own outputs count as unchanged, because they were
     * finished before the action started.
     */
    private boolean isOld(Path file, Stamp stamp) {
        return graph.writes(file.normalize()) || (!stamp.mayHaveChangedSince(start) && !isRerouted(file, 0));
    }

    /**
     * Whether a symbolic link or folder on a path was created or moved there during the build. The path may then lead
     * to another file, although that file's own change time is old.
     */
    private boolean isRerouted(Path path, int links) {
        Path parent = path.getParent();
        // Stop at the project folder: had it been moved, the sources would be other files altogether.
        if (parent == null || roots.project().startsWith(path) || links > Locations.MOST_LINKS) {
            return false;
        }
        Boolean known = rerouted.get(path);
        if (known == null) {
            known = isRerouted(parent, links) || isReplaced(path, parent, links);
            rerouted.put(path, known);
        }
        return known;
    }

    private boolean isReplaced(Path path, Path parent, int links) {
        // Creating or moving an entry changes both it and its parent. Saving a nearby file changes only one of the two.
        boolean replaced = !path.endsWith("..")
                && hasChanged(Stamp.of(path, LinkOption.NOFOLLOW_LINKS))
                && hasChanged(Stamp.of(parent));
        try {
            return replaced
                    || (Files.isSymbolicLink(path)
                            && isRerouted(parent.resolve(Files.readSymbolicLink(path)), links + 1));
        } catch (IOException replacedJustNow) {
            return true;
        }
    }

    private boolean hasChanged(Optional<Stamp> stamp) {
        return stamp.isEmpty() || stamp.get().mayHaveChangedSince(start);
    }
}
