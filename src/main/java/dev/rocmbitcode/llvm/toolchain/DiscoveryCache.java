package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.ChecksummedRecords;
import dev.rocmbitcode.base.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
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
                Optional<Kept> kept = ChecksummedRecords.json(Files.readAllBytes(file), Kept.class);
                if (kept.isPresent()
                        && RecordingFileSystem.isUnchanged(kept.get().queries())) {
                    return Optional.of(Json.parse(kept.get().answer(), type));
                }
            } catch (IOException absentOrDamaged) {
                // The next folder may have the answer. If none does, the caller computes it again.
            }
        }
        return Optional.empty();
    }

    /** Saves an answer that holds while some files stay as they are. */
    public void keep(T answer, Collection<Path> files) {
        keep(answer, RecordingFileSystem.stamps(files));
    }

    /** Saves an answer and its file queries in the first writable folder. */
    public void keep(T answer, Map<String, String> queries) {
        byte[] bytes = ChecksummedRecords.json(new Kept(queries, Json.line(answer)));
        for (Path file : files) {
            try {
                AtomicFiles.write(file, bytes);
                return;
            } catch (IOException readOnly) {
                // Try the next folder. An answer that is not cached only costs the next build about a second.
            }
        }
    }

    private record Kept(Map<String, String> queries, String answer) {}
}
