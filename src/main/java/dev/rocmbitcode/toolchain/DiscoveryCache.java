package dev.rocmbitcode.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.io.AtomicFiles;
import dev.rocmbitcode.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Caches an answer that took processes to get, for as long as the file queries behind it give the same results. */
public final class DiscoveryCache {
    private final List<Path> files;

    /** The key must cover the plugin's digest, since another plugin may ask and write in another way. */
    public DiscoveryCache(List<Path> folders, String key) {
        files = folders.stream().map(folder -> folder.resolve(key)).toList();
    }

    public Optional<Map<String, String>> recall() {
        for (Path file : files) {
            try {
                String text = Files.readString(file);
                String[] parts = text.split("\1", -1);
                if (parts.length == 3
                        && parts[0].equals(Sha256.of(List.of(parts[1], parts[2])))
                        && RecordingFileSystem.isUnchanged(split(parts[1]))) {
                    return Optional.of(split(parts[2]));
                }
            } catch (IOException absentOrDamaged) {
                // The next folder may have it; if not, it is found out again.
            }
        }
        return Optional.empty();
    }

    /** Writes to the first folder that takes it. */
    public void keep(Map<String, String> answer, Map<String, String> queries) {
        List<String> parts = List.of(join(queries), join(answer));
        byte[] bytes = (Sha256.of(parts) + "\1" + String.join("\1", parts)).getBytes(UTF_8);
        for (Path file : files) {
            try {
                AtomicFiles.write(file, bytes);
                return;
            } catch (IOException readOnly) {
                // Forgetting costs a second, and no more.
            }
        }
    }

    private static String join(Map<String, String> entries) {
        StringJoiner joined = new StringJoiner("\0");
        // An answer may quote whatever a broken program has printed.
        entries.forEach(
                (key, value) -> joined.add(key).add(value.replace('\0', ' ').replace('\1', ' ')));
        return joined.toString();
    }

    private static Map<String, String> split(String joined) {
        Map<String, String> entries = new HashMap<>();
        String[] fields = joined.split("\0", -1);
        for (int i = 0; i + 1 < fields.length; i += 2) {
            entries.put(fields[i], fields[i + 1]);
        }
        return entries;
    }
}
