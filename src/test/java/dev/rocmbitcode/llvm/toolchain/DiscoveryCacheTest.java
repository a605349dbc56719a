package dev.rocmbitcode.llvm.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryCacheTest {
    private static final Answer ANSWER = new Answer("19.1.7", List.of("gfx90a", "two\nlines"));

    @TempDir
    Path folder;

    record Answer(String version, List<String> processors) {}

    private DiscoveryCache<Answer> cache(String key, String... folders) {
        return new DiscoveryCache<>(Stream.of(folders).map(folder::resolve).toList(), key, Answer.class);
    }

    @Test
    void anAnswerIsRecalledByItsKeyAlone() {
        cache("key", "a").keep(ANSWER, Map.of());

        assertThat(cache("key", "a").recall()).contains(ANSWER);
        assertThat(cache("other", "a").recall()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"clang", "absent", "absent-folder/file"})
    void anAnswerLapsesWhenAFileThatWasLookedAtChanges(String changed) throws IOException {
        Path clang = Files.writeString(folder.resolve("clang"), "one");
        String stamp = Stamp.of(clang).orElseThrow().token();
        cache("key", "a")
                .keep(
                        ANSWER,
                        Map.of(
                                "=" + clang,
                                stamp,
                                "=" + folder.resolve("absent"),
                                "",
                                "?" + folder.resolve("absent-folder"),
                                ""));
        assertThat(cache("key", "a").recall()).contains(ANSWER);

        Files.createDirectories(folder.resolve(changed).getParent());
        Files.writeString(folder.resolve(changed), "another");

        assertThat(cache("key", "a").recall()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"19.1.7, 19.1.8", "(?s).*, ''", ".$, ''"})
    void aDamagedAnswerGivesWayToTheNextFolder(String pattern, String replacement) throws IOException {
        Answer second = new Answer("22", List.of());
        cache("key", "a").keep(ANSWER, Map.of());
        cache("key", "b").keep(second, Map.of());
        assertThat(cache("key", "a", "b").recall()).contains(ANSWER);

        Path file = folder.resolve("a/key");
        Files.writeString(file, Files.readString(file, ISO_8859_1).replaceFirst(pattern, replacement), ISO_8859_1);

        assertThat(cache("key", "a", "b").recall()).contains(second);
    }

    @Test
    void onlyTheFirstFolderThatTakesAnAnswerGetsIt() throws IOException {
        Files.createFile(folder.resolve("file"));

        cache("key", "file", "a", "b").keep(ANSWER, Map.of());

        assertThat(cache("key", "a").recall()).contains(ANSWER);
        assertThat(folder.resolve("b")).doesNotExist();
    }
}
