package dev.rocmbitcode.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionCacheTest {
    private static final String KEY = Sha256.of(List.of("compile"));

    @TempDir
    Path folder;

    private Fingerprints fingerprints() {
        return new Fingerprints(new Roots(folder, folder.resolve("target"), folder.resolve("rocm")), "", Map.of());
    }

    /** The cache of a new build, which has seen no file yet. */
    private ActionCache cache(String... stores) {
        return new ActionCache(
                Stream.of(stores)
                        .<Store>map(name -> new LocalStore(folder.resolve(name), Long.MAX_VALUE, warning -> {
                            throw new AssertionError(warning);
                        }))
                        .toList(),
                fingerprints());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Saves the output of an action that has read some headers as they are now. */
    private CacheEntry save(String store, String output, String... headers) throws IOException {
        Fingerprints now = fingerprints();
        InputSet read = now.evaluate(Stream.of(headers)
                .map(name -> now.key(new DiscoveredInput(DiscoveredInput.Kind.CONTENT, folder.resolve(name))))
                .toList());
        Path file = write("made", output);
        CacheEntry entry = new CacheEntry(
                headers.length == 0 ? List.of() : List.of(read),
                List.of(new Blob(Sha256.of(file), Files.size(file))),
                "a warning",
                "a summary",
                12);
        try (ActionCache cache = cache(store)) {
            cache.save(KEY, entry, List.of(file));
        }
        return entry;
    }

    /** The output that a new build gets, or "miss". */
    private String restored(String... stores) throws IOException {
        Path file = folder.resolve("restored");
        try (ActionCache cache = cache(stores)) {
            return cache.restore(KEY, List.of(file)).isPresent() ? Files.readString(file) : "miss";
        }
    }

    private Path onlyEntry(String store, String kind) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(store + "/v1/" + kind))) {
            List<Path> entries = files.filter(Files::isRegularFile).toList();
            assertThat(entries).hasSize(1);
            return entries.get(0);
        }
    }

    @Test
    void aHitGivesTheFilesAndAllThatWasSavedWithThem() throws IOException {
        write("a.h", "one");
        CacheEntry saved = save("near", "code", "a.h");
        Path file = folder.resolve("restored");

        try (ActionCache cache = cache("near")) {
            assertThat(cache.restore(KEY, List.of(file))).contains(saved);
            assertThat(file).hasContent("code");
            assertThat(cache.restore(Sha256.of(List.of("link")), List.of(file))).isEmpty();
            assertThat(cache.restore(KEY, List.of(file, folder.resolve("another"))))
                    .isEmpty();
        }
    }

    @Test
    void anActionThatDiscoversNothingIsFoundByItsKey() throws IOException {
        assertThat(restored("near")).isEqualTo("miss");
        save("near", "code");
        assertThat(restored("near")).isEqualTo("code");
    }

    @Test
    void aDiscoveredInputThatChangesOrGoesIsAMiss() throws IOException {
        write("a.h", "one");
        save("near", "code", "a.h");

        Path header = write("a.h", "two");
        assertThat(restored("near")).isEqualTo("miss");
        Files.delete(header);
        assertThat(restored("near")).isEqualTo("miss");
        write("a.h", "one");
        assertThat(restored("near")).isEqualTo("code");
    }

    @Test
    void ofSeveralCandidatesTheOneThatFitsTheFilesIsTaken() throws IOException {
        write("a.h", "alone");
        save("near", "first", "a.h");
        write("a.h", "includes b.h");
        write("b.h", "one");
        save("near", "second", "a.h", "b.h");
        write("b.h", "two");
        save("near", "third", "a.h", "b.h");

        assertThat(restored("near")).isEqualTo("third");
        write("b.h", "one");
        assertThat(restored("near")).isEqualTo("second");
        write("a.h", "alone");
        assertThat(restored("near")).isEqualTo("first");
    }

    @Test
    void onlyTheNewest16CandidatesAreKept() throws IOException {
        for (int i = 0; i <= 16; i++) {
            write("a.h", "includes " + i);
            save("near", "code " + i, "a.h", i + ".h");
        }

        write("a.h", "includes 1");
        assertThat(restored("near")).isEqualTo("code 1");
        write("a.h", "includes 0");
        assertThat(restored("near")).isEqualTo("miss");
    }

    @ParameterizedTest
    @ValueSource(strings = {"files", "results", "lists", "inputs"})
    void aDamagedBlobOrEntryIsAMissAndIsDroppedUntilTheNextSave(String kind) throws IOException {
        write("a.h", "one");
        save("near", "code", "a.h");
        Path entry = onlyEntry("near", kind);
        byte[] bytes = Files.readAllBytes(entry);
        bytes[bytes.length - 1] ^= 1;
        Files.write(entry, bytes);

        assertThat(restored("near")).isEqualTo("miss");
        assertThat(entry).doesNotExist();

        save("near", "code", "a.h");
        assertThat(restored("near")).isEqualTo("code");
    }

    @Test
    void aSoundEntryUnderAnothersNameIsAMiss() throws IOException {
        write("a.h", "one");
        save("near", "for one", "a.h");
        byte[] other = Files.readAllBytes(onlyEntry("near", "results"));
        Files.delete(onlyEntry("near", "results"));
        write("a.h", "two");
        save("near", "for two", "a.h");

        Files.write(onlyEntry("near", "results"), other);

        assertThat(restored("near")).isEqualTo("miss");
    }

    @Test
    void theSecondStoreServesWhatTheFirstHasLost() throws IOException {
        save("near", "from near");
        save("far", "from far");
        assertThat(restored("near", "far")).isEqualTo("from near");

        Files.writeString(onlyEntry("near", "files"), "damage that is longer than the file");

        assertThat(restored("near", "far")).isEqualTo("from far");
    }

    @Test
    void aHitInTheSecondStoreFillsTheFirstAndIsNotSentBack() throws IOException {
        save("far", "code");
        List<Path> files = List.of(folder.resolve("fetched"));

        try (ActionCache cache = cache("near", "far")) {
            CacheEntry entry = cache.restore(KEY, files).orElseThrow();
            Files.delete(onlyEntry("far", "results"));
            cache.save(KEY, entry, files);
        }

        assertThat(restored("near")).isEqualTo("code");
        assertThat(restored("far")).isEqualTo("miss");
    }
}
