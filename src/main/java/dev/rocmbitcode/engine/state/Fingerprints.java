package dev.rocmbitcode.engine.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.base.io.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The current digests and states of files. Each file is hashed at most once in a build, and not at all if its
 * {@link Stamp} matches the one in the journal.
 */
public final class Fingerprints {
    public static final String ABSENT = "";

    private final Roots roots;
    private final String clock;
    private final Map<String, Seen> remembered;
    private final Map<String, Seen> seen = new ConcurrentHashMap<>();
    private final Map<String, String> others = new ConcurrentHashMap<>();
    private volatile boolean learned;

    /**
     * A file's digest, its stamp at the time, and whether a later build may trust that stamp instead of hashing again.
     */
    public record Seen(String digest, String stamp, boolean settled) {}

    public Fingerprints(Roots roots, String clock, Map<String, Seen> remembered) {
        this.roots = roots;
        this.clock = clock;
        this.remembered = remembered;
    }

    /** The digest of a file by its portable name, or {@link #ABSENT}. */
    public String digest(String name) throws IOException {
        Seen known = seen.get(name);
        if (known == null) {
            Seen fresh = look(name);
            known = requireNonNullElse(seen.putIfAbsent(name, fresh), fresh);
        }
        return known.digest;
    }

    private Seen look(String name) throws IOException {
        Path file = roots.resolve(name);
        Instant now = Instant.now();
        Stamp stamp = Stamp.of(file).orElse(null);
        if (stamp == null || !stamp.regular()) {
            return new Seen(ABSENT, stamp == null ? "" : stamp.token(), false);
        }
        Seen before = remembered.get(name);
        if (before != null && before.stamp.equals(stamp.token())) {
            return before;
        }
        learned = true;
        return new Seen(Sha256.of(file), stamp.token(), stamp.isSettled(now));
    }

    /** Takes note of an output that has just been put in place, or removed. */
    public void wrote(String name, String digest) {
        seen.put(name, new Seen(digest, token(roots.resolve(name)), false));
    }

    /** How a dependency is named in an {@link InputSet}. */
    public String key(DiscoveredInput dependency) {
        return dependency.kind().code + roots.name(dependency.path());
    }

    public static DiscoveredInput.Kind kind(String key) {
        return DiscoveredInput.Kind.of(key.charAt(0));
    }

    public static String name(String key) {
        return key.substring(1);
    }

    /** The digest or state of a discovered input, as it was first seen in this build. */
    public String value(String key) throws IOException {
        if (kind(key) == DiscoveredInput.Kind.CONTENT) {
            return digest(name(key));
        }
        String known = others.get(key);
        if (known == null) {
            String fresh = observe(key);
            known = requireNonNullElse(others.putIfAbsent(key, fresh), fresh);
        }
        return known;
    }

    public InputSet evaluate(Collection<String> keys) throws IOException {
        SortedMap<String, String> values = new TreeMap<>();
        for (String key : keys) {
            values.put(key, value(key));
        }
        return InputSet.of(values);
    }

    /** Like {@link #value}, but checks presence and mode on disk again. A digest is still computed only once. */
    public String observe(String key) throws IOException {
        Path path = roots.resolve(name(key));
        return switch (kind(key)) {
            case CONTENT -> digest(name(key));
            case PRESENCE -> !path.toFile().exists() ? ABSENT : path.toFile().isDirectory() ? "folder" : "present";

            case MODE -> Files.isExecutable(path) ? "executable" : "plain";
            case CLOCK -> clock;
        };
    }

    /** Whether a file still has the stamp that it had when its digest was taken. */
    public boolean hasSameStamp(String name, Stamp stamp) throws IOException {
        return !digest(name).equals(ABSENT) && stamp.token().equals(requireNonNull(seen.get(name)).stamp);
    }

    private static String token(Path file) {
        return Stamp.of(file).map(Stamp::token).orElse("");
    }

    /** The name of each path that this build has looked at, and whether it existed then. */
    public Map<String, Boolean> examined() {
        Map<String, Boolean> existed = new HashMap<>();
        others.forEach((key, value) -> {
            if (kind(key) == DiscoveredInput.Kind.PRESENCE) {
                existed.put(name(key), !value.equals(ABSENT));
            }
        });
        seen.forEach((name, file) -> existed.put(name, !file.stamp.isEmpty()));
        return existed;
    }

    /** The digests and stamps to save for the next build, or empty if this build has hashed no file. */
    public Optional<Map<String, Seen>> toRemember() {
        if (!learned) {
            return Optional.empty();
        }
        Map<String, Seen> next = new HashMap<>(remembered.size() > 2 * seen.size() + 10_000 ? Map.of() : remembered);
        next.putAll(seen);
        next.values().removeIf(entry -> !entry.settled);
        return Optional.of(next);
    }
}
