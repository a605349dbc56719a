package dev.rocmbitcode.pipeline.clang.headers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads sources and headers for one build, each at most once for each purpose. Headers that the build itself copies
 * into place are read from their originals, so that planning sees the same whether or not the copies exist yet.
 */
public final class SourceFiles {
    private final Map<Path, SoftReference<?>> memory;
    private final Map<Path, Analysis> analyses = new ConcurrentHashMap<>();
    private final Map<Path, Preamble> preambles = new ConcurrentHashMap<>();

    private final Map<Path, Optional<String>> hazards = new ConcurrentHashMap<>();
    private final Map<Path, String> texts = new ConcurrentHashMap<>();
    private final Map<Path, Boolean> present = new ConcurrentHashMap<>();
    private final Map<Path, Original> copies = new HashMap<>();
    private final Set<Path> copyFolders = new HashSet<>();
    private final List<Path> copyRoots = new ArrayList<>();

    private record Analysis(String text, List<Directive> directives, IncludeScan scan) {}

    /** Supplies the content of a header that the build will copy into place. */
    public interface Original {
        byte[] read() throws IOException;
    }

    public SourceFiles() {
        this(new ConcurrentHashMap<>());
    }

    /**
     * {@code memory} may outlast the build, for other modules and for a watch's later rounds. An analysis depends on a file's text alone, and
     * is used again only for that same text.
     */
    public SourceFiles(Map<Path, SoftReference<?>> memory) {
        this.memory = memory;
    }

    /** Says that a folder will hold the expected copies and nothing else. */
    public void expectOnlyCopiesIn(Path folder) {
        copyRoots.add(folder);
    }

    /** Registers a header that the build will copy into place, so that it can be read before the copy exists. */
    public void expect(Path copy, Original original) {
        copies.put(copy.normalize(), original);
        for (Path folder = copy.normalize().getParent(); folder != null; folder = folder.getParent()) {
            copyFolders.add(folder);
        }
    }

    /** The headers and other files that a file's directives refer to. */
    public IncludeScan scan(Path file) {
        return analysis(file).scan();
    }

    private Analysis analysis(Path file) {
        return analyses.computeIfAbsent(file, key -> {
            String text = read(key);
            SoftReference<?> kept = memory.get(key);
            if (kept != null
                    && kept.get() instanceof Analysis last
                    && last.text().equals(text)) {
                return last;
            }
            List<Directive> directives = LogicalLines.directives(text);
            Analysis fresh = new Analysis(text, directives, IncludeScan.in(text, directives));
            memory.put(key, new SoftReference<>(fresh));
            return fresh;
        });
    }

    public Preamble preamble(Path file) {
        return preambles.computeIfAbsent(file, key -> Preamble.of(read(key)));
    }

    List<Directive> directives(Path file) {
        return analysis(file).directives();
    }

    public Optional<String> hazard(Path file) {
        return hazards.computeIfAbsent(file, key -> PrecompileHazards.in(text(key)));
    }

    public String text(Path file) {
        return texts.computeIfAbsent(file, this::read);
    }

    boolean exists(Path path) {
        return present.computeIfAbsent(
                path,
                key -> isCopy(key)
                        ? copies.containsKey(key.normalize()) || copyFolders.contains(key.normalize())
                        : key.toFile().exists());
    }

    boolean isFile(Path path) {
        return exists(path) && (isCopy(path) ? copies.containsKey(path.normalize()) : !Files.isDirectory(path));
    }

    private boolean isCopy(Path path) {
        for (Path root : copyRoots) {
            if (path.startsWith(root)) {
                return true;
            }
        }
        return false;
    }

    /** An unreadable file counts as empty here. The compiler or the engine reports the error. */
    private String read(Path file) {
        try {
            Original original = isCopy(file) ? copies.get(file.normalize()) : null;
            if (original == null && !Files.isRegularFile(file)) {
                return "";
            }
            return new String(original == null ? Files.readAllBytes(file) : original.read(), UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }
}
