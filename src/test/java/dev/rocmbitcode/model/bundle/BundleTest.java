package dev.rocmbitcode.model.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import dev.rocmbitcode.base.error.BuildException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundleTest {
    @TempDir
    Path temporary;

    private static String format1() {
        try {
            return Files.readString(Path.of("src/test/resources/manifest-format-1.json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aBundleOfFormat1OpensWhole() throws IOException {
        Bundle bundle = open(Map.of("manifest.json", format1(), "include/api.h", "// API"));

        assertThat(bundle.entries()).containsExactly("include/api.h", "obj/demo/gfx90a/internalized.bc");
        assertThat(bundle.read("include/api.h")).asString(UTF_8).isEqualTo("// API");
        assertThat(new Gson().toJsonTree(bundle.manifest())).isEqualTo(JsonParser.parseString(format1()));
        assertThatThrownBy(() -> bundle.read("obj/demo/gfx90a/internalized.bc"))
                .hasMessageContaining("g:a:1 is damaged");
    }

    @Test
    void aLaterFormatIsRefusedByName() {
        assertThatThrownBy(() -> open(Map.of("manifest.json", "{\"formatVersion\": 2, \"libraries\": \"new shape\"}")))
                .hasMessageContainingAll("g:a:1 has bundle format version 2", "newer rocm-bitcode-maven-plugin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../evil.h", "/etc/evil.h", "a/../../../evil.h", "..\\\\evil.h"})
    void aPathOutsideItsRootIsRefusedBeforeAnythingIsUnpacked(String path) {
        assertThatThrownBy(() -> open(Map.of("manifest.json", format1(), path, "")))
                .hasMessageContaining("leads outside its folder");
        assertThatThrownBy(
                        () -> open(Map.of("manifest.json", format1().replace("obj/demo/gfx90a/internalized.bc", path))))
                .hasMessageContaining("leads outside its folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            target            | "sm_80"
            codeObjectVersion | "7"
            llvmVersion       | "unknown"
            waveSize          | 48
            publicDefines     | ["1=2"]
            defines           | [""]
            """)
    void aBadValueIsRefusedWithTheBundlesName(String field, String value) {
        String manifest =
                format1().replaceFirst("\"" + field + "\": (\\[[^\\]]*]|[^,\\n]*)", "\"" + field + "\": " + value);

        assertThatThrownBy(() -> open(Map.of("manifest.json", manifest)))
                .hasMessageContainingAll(
                        "of g:a:1 is damaged", value.replaceAll("[\\[\\]\"]", "") + "' is not a valid");
    }

    @Test
    void aJavaJarIsNoBundle() {
        assertThatThrownBy(() -> open(Map.of("Main.class", "")))
                .hasMessageContaining("<classifier>rocm-bitcode</classifier>");
    }

    @Property(seed = "1")
    void aMangledManifestIsWholeOrRefusedByName(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(format1().lines().toList());
        int line = random.nextInt(lines.size());
        switch (random.nextInt(3)) {
            case 0 -> lines.remove(line);
            case 1 -> lines.subList(line, lines.size()).clear();
            default ->
                lines.set(
                        line,
                        lines.get(line)
                                .replaceFirst(
                                        "(: |^ +)(\"[^\"]*\"|\\d+)(,?)$",
                                        "$1"
                                                + List.of("null", "[]", "{}", "1e99")
                                                        .get(random.nextInt(4)) + "$3"));
        }
        try {
            assertThat(ManifestReader.read(String.join("\n", lines).getBytes(UTF_8), "g:a:1")
                            .toString())
                    .doesNotContain("null");
        } catch (BuildException e) {
            assertThat(e).hasMessageContaining("g:a:1");
        }
    }

    private Bundle open(Map<String, String> entries) throws IOException {
        Path jar = temporary.resolve("bundle.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return new Bundle("g:a:1", jar);
    }
}
