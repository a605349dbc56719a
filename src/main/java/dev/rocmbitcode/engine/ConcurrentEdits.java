package dev.rocmbitcode.engine;

import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import dev.rocmbitcode.io.Roots;
import dev.rocmbitcode.io.Stamp;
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
 * Finds an input that may not be what an action has met, because it changed after planning began. Planning reads
 * sources too, and a helper may have read one long before the action that it helps.
 */
final class ConcurrentEdits {
    /** As many links as Linux follows. */
    private static final int MOST_LINKS = 40;

    private final Graph graph;
    private final Roots roots;
    private final Fingerprints fingerprints;
    private final Instant start;
    private final Map<Path, Boolean> rerouted = new HashMap<>();

    /** It serves one action, after that has run. */
    ConcurrentEdits(Graph graph, Roots roots, Fingerprints fingerprints, Instant start) {
        this.graph = graph;
        this.roots = roots;
        this.fingerprints = fingerprints;
        this.start = start;
    }

    /** The name of the first such input. */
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
            // A header that appears after the compiler looked for it is present and yet was not used.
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

    /** The build's own files are new, and were finished before the action started. */
    private boolean isOld(Path file, Stamp stamp) {
        return graph.writes(file.normalize()) || (!stamp.mayHaveChangedSince(start) && !isRerouted(file, 0));
    }

    /** Whether a link on a path was made, or a folder on it was moved there. Neither touches the file at its end. */
    private boolean isRerouted(Path path, int links) {
        Path parent = path.getParent();
        // If the project itself were moved, its sources would be other files.
        if (parent == null || roots.project().startsWith(path) || links > MOST_LINKS) {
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
        // Putting an entry in place changes both it and its folder. Saving a file nearby changes only one of the two.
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
