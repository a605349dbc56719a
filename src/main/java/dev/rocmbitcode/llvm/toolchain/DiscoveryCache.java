package dev.rocmbitcode.llvm.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Caches, as JSON, an answer that took running programs to get. It is valid while the file queries recorded with it
 * give the same results.
 *
 * @param <T> a type that {@link Json} can write
 */
public final class DiscoveryCache<T> {
    private final List<Path> files;
    private final Class<T> type;

    /**
     * The key must cover everything that affects the answer, including the plugin's digest if the plugin's code does.
     */
    public DiscoveryCache(List<Path> folders, String key, Class<T> type) {
        this.files = folders.stream().map(folder -> folder.resolve(key)).toList();
        this.type = type;
    }

    /** The cached answer from the first folder that has a valid one. */
    public Optional<T> recall() {
        for (Path file : files) {
            try {
                // The three lines are a digest, the queries and the answer. The digest catches damage that is still
                // valid JSON.
                List<String> lines = Files.readAllLines(file);
                if (lines.size() == 3
                        && lines.get(0).equals(Sha256.of(lines.subList(1, 3)))
                        && RecordingFileSystem.isUnchanged(
                                Json.parse(lines.get(1), Queries.class).answers())) {
                    return Optional.of(Json.parse(lines.get(2), type));
                }
            } catch (IOException absentOrDamaged) {
                // The next folder may have the answer. If none does, the caller computes it again.
            }
        }
        return Optional.empty();
    }

    /** Saves an answer and its file queries in the first writable folder. */
    public void keep(T answer, Map<String, String> queries) {
        List<String> lines = List.of(Json.line(new Queries(queries)), Json.line(answer));
        byte[] bytes = (Sha256.of(lines) + "\n" + String.join("\n", lines)).getBytes(UTF_8);
        for (Path file : files) {
            try {
                AtomicFiles.write(file, bytes);
                return;
            } catch (IOException readOnly) {
                // Try the next folder. An answer that is not cached only costs the next build about a second.
            }
        }
    }

    private record Queries(Map<String, String> answers) {}
}
