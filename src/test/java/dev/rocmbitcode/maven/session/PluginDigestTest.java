package dev.rocmbitcode.maven.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginDigestTest {
    @TempDir
    Path temporary;

    @Test
    void aFolderOfClassesIsToldApartByVersionContentAndNames() throws IOException {
        Path classes = temporary.resolve("classes");
        Path file = Files.writeString(
                Files.createDirectories(classes.resolve("dev")).resolve("A.class"), "one");
        List<String> digests = new ArrayList<>(List.of(PluginDigest.of("1", classes), PluginDigest.of("2", classes)));

        Files.writeString(file, "two");
        digests.add(PluginDigest.of("2", classes));
        Files.move(file, file.resolveSibling("B.class"));
        digests.add(PluginDigest.of("2", classes));

        assertThat(digests).doesNotHaveDuplicates();
        assertThat(PluginDigest.of("2", Files.move(classes, temporary.resolve("elsewhere"))))
                .isEqualTo(digests.get(3));
    }

    @Test
    void aJarIsToldApartByItsContentAlone() throws IOException {
        String digest = PluginDigest.of("1", Files.writeString(temporary.resolve("a.jar"), "one"));

        assertThat(PluginDigest.of("1", Files.writeString(temporary.resolve("b.jar"), "one")))
                .isEqualTo(digest);
        assertThat(PluginDigest.of("1", Files.writeString(temporary.resolve("a.jar"), "two")))
                .isNotEqualTo(digest);
    }
}
