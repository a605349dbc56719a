package dev.rocmbitcode.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest {
    @TempDir
    Path directory;

    @Test
    void theLeastRecentlyUsedGoFirstAndTheUsersOwnFilesStay() throws IOException {
        LocalStore store = new LocalStore(directory, 4 * 4096, message -> {
            throw new AssertionError(message);
        });
        List<String> names = IntStream.range(0, 5)
                .mapToObj(i -> "v1/files/00/" + String.valueOf(i).repeat(64))
                .toList();
        for (int i = 0; i < names.size(); i++) {
            store.put(names.get(i), out -> out.write(new byte[4096]));
            Files.setLastModifiedTime(directory.resolve(names.get(i)), FileTime.fromMillis(1000L * i));
        }
        Path notes = Files.writeString(directory.resolve("v1/notes.txt"), "mine");
        Files.setLastModifiedTime(notes, FileTime.fromMillis(0));

        assertThat(store.has(names.get(0))).isTrue();
        store.finish();

        assertThat(names).filteredOn(store::has).containsExactly(names.get(0), names.get(3), names.get(4));
        assertThat(notes).exists();
    }
}
