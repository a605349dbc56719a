package dev.rocmbitcode.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.io.AtomicFiles;
import dev.rocmbitcode.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** An answer that took processes to get, kept with the looks at the disk that it rests on. */
final class Memory {
    private final List<Path> files;

    Memory(List<Path> folders, String key) {
        // Answers of another shape get another suffix.
        files = folders.stream().map(folder -> folder.resolve(key + "-1")).toList();
    }

    Optional<List<String>> recall() {
        for (Path file : files) {
            try {
                String text = Files.readString(file);
                String[] parts = text.split("\1", -1);
                if (parts.length == 3
                        && parts[0].equals(Sha256.of(List.of(parts[1], parts[2])))
                        && stillHold(parts[1])) {
                    return Optional.of(List.of(parts[2].split("\0", -1)));
                }
            } catch (IOException absentOrDamaged) {
                // The next folder may have it; if not, it is found out again.
            }
        }
        return Optional.empty();
    }

    private static boolean stillHold(String looks) {
        String[] fields = looks.split("\0", -1);
        for (int i = 0; i + 1 < fields.length; i += 2) {
            if (!Disk.answer(fields[i]).equals(fields[i + 1])) {
                return false;
            }
        }
        return true;
    }

    /** Writes to the first folder that takes it. */
    void keep(List<String> answer, Map<String, String> looks) {
        StringJoiner joined = new StringJoiner("\0");
        looks.forEach((look, result) -> joined.add(look).add(result));
        List<String> parts = List.of(joined.toString(), String.join("\0", answer));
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
}
