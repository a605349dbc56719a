package dev.rocmbitcode.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.io.AtomicFiles;
import dev.rocmbitcode.io.Json;
import dev.rocmbitcode.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps an answer that took processes to get, as JSON, for as long as the file queries behind it give the same results.
 *
 * @param <T> a type that {@link Json} can write
 */
public final class DiscoveryCache<T> {
    private final List<Path> files;
    private final Class<T> type;

    /** The key must cover all that decides the answer, and the plugin's digest if the plugin has a part in that. */
    public DiscoveryCache(List<Path> folders, String key, Class<T> type) {
        this.files = folders.stream().map(folder -> folder.resolve(key)).toList();
        this.type = type;
    }

    /** The answer in the first folder that has one that still holds. */
    public Optional<T> recall() {
        for (Path file : files) {
            try {
                // A digest, the queries and the answer. The digest shows damage that would still be valid JSON.
                List<String> lines = Files.readAllLines(file);
                if (lines.size() == 3
                        && lines.get(0).equals(Sha256.of(lines.subList(1, 3)))
                        && RecordingFileSystem.isUnchanged(
                                Json.parse(lines.get(1), Queries.class).answers())) {
                    return Optional.of(Json.parse(lines.get(2), type));
                }
            } catch (IOException absentOrDamaged) {
                // The next folder may have it; if not, it is found out again.
            }
        }
        return Optional.empty();
    }

    /** Writes to the first folder that takes it. */
    public void keep(T answer, Map<String, String> queries) {
        List<String> lines = List.of(Json.line(new Queries(queries)), Json.line(answer));
        byte[] bytes = (Sha256.of(lines) + "\n" + String.join("\n", lines)).getBytes(UTF_8);
        for (Path file : files) {
            try {
                AtomicFiles.write(file, bytes);
                return;
            } catch (IOException readOnly) {
                // Forgetting costs a second, and no more.
            }
        }
    }

    private record Queries(Map<String, String> answers) {}
}
