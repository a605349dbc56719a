package dev.rocmbitcode.llvm.toolchain.packed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens small archives that are written here. PinnedToolchainIT packs and uses a real one. */
class ToolchainArchiveTest {
    /** A description in format 1, which every later release must read. */
    private static final String FORMAT_1 = """
            {"formatVersion": 1, "system": "linux-x86_64",
             "toolchain": {"root": "/opt/rocm", "origin": "rocmPath", "rocm": {"version": "6.4.3", "hipVersion": "6.4.1"}, "producer": "clang version 19.1.7",
               "programs": {"CLANG": {"path": "/opt/rocm/bin/clang++", "version": "19.1.7", "origin": "the install"}}, "companions": {},
               "deviceLibraries": "/opt/rocm/amdgcn/bitcode", "systemIncludes": ["/usr/include"], "processors": ["gfx90a"], "compilerProcessors": ["gfx90a"],
               "codeObjectVersions": [4, 5], "defaultCodeObjectVersion": 5, "versionFlag": "amdhsa_code_object_version", "fingerprint": "abc"},
             "host": {"libraries": ["/lib"], "programs": ["/usr/bin"], "gcc": "/usr", "loader": "/lib64/ld.so"},
             "files": {"/usr/include/a.h": "%s"}, "executables": [], "links": {"/usr/include/b.h": "/usr/include/a.h"}, "folders": ["/opt/rocm"]}
            """.formatted(Sha256.of("text".getBytes(UTF_8)));

    @TempDir
    Path temporary;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Map<String, String> entries =
            new HashMap<>(Map.of("toolchain.json", FORMAT_1, "root/usr/include/a.h", "text"));

    private Path jar() throws IOException {
        Path jar = temporary.resolve("toolchain.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return jar;
    }

    private ToolchainStore store() {
        return new ToolchainStore(temporary.resolve("store"), Duration.ofMinutes(1), log::add);
    }

    private Toolchain open(Path jar) throws IOException {
        return new ToolchainArchive("g:a:1", jar).open("linux-x86_64", store());
    }

    @Test
    void itsFilesKeepTheirNamesAndItsFingerprintStays() throws IOException {
        Toolchain toolchain = open(jar());

        Roots roots = toolchain.roots(temporary, temporary.resolve("target"));
        Path header = toolchain.systemIncludes().get(0).resolve("b.h");
        assertThat(header).hasContent("text");
        assertThat(toolchain.fingerprint()).isEqualTo("abc");
        assertThat(toolchain.rocmVersion()).isEqualTo("6.4.3");
        assertThat(roots.name(header)).isEqualTo("/usr/include/b.h");
        assertThat(roots.name(toolchain.deviceLibraries())).isEqualTo("<toolchain>/amdgcn/bitcode");
        assertThat(List.of(
                        header,
                        Path.of("/usr/include/b.h"),
                        Path.of("/opt/other"),
                        toolchain.root().resolveSibling("other")))
                .allMatch(path -> roots.resolve(roots.name(path)).equals(path));
    }

    @Test
    void buildsThatStartTogetherUnpackItOnceAndAChangedFileIsRestored() throws Exception {
        Path jar = jar();
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Future<Toolchain>> opened = threads.invokeAll(Collections.nCopies(4, () -> open(jar)));
        threads.shutdown();
        Path header = opened.get(0).get().systemIncludes().get(0).resolve("a.h");
        for (Future<Toolchain> each : opened) {
            assertThat(each.get()).isEqualTo(opened.get(0).get());
        }
        assertThat(log).filteredOn(line -> line.startsWith("Unpacking")).hasSize(1);

        Files.writeString(header, "edited");
        open(jar);

        assertThat(header).hasContent("text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            linux-x86_64           | linux-arm64              | was packed on linux-arm64, and this machine is linux-x86_64
            "formatVersion": 1     | "formatVersion": 2       | Use a newer rocm-bitcode-maven-plugin
            "fingerprint"          | "other"                  | is damaged: fingerprint is missing
            "files": {             | "files": [               | is damaged
            {"/usr/include/a.h"    | {"/usr/include/c.h"      | is damaged: it lacks /usr/include/c.h
            {"/usr/include/a.h"    | {"/../../../escaped"     | leaves its folder
            {"/usr/include/b.h"    | {"/../../../escaped"     | leaves its folder
            : "/usr/include/a.h"}  | : "/../../../escaped"}   | leaves its folder
            ["/opt/rocm"]          | ["//escaped"]            | leaves its folder
            """)
    void aBadDescriptionIsRefused(String from, String to, String message) {
        entries.put("toolchain.json", FORMAT_1.replace(from, to));

        assertRefused(message);
    }

    @Test
    void badEntriesAreRefused() throws IOException {
        entries.put("root/usr/include/a.h", "other");
        assertRefused("is damaged: /usr/include/a.h does not have the digest");
        entries.put("../../escaped", "");
        assertRefused("has the entry '../../escaped', which leaves its folder");
        entries.remove("toolchain.json");
        assertRefused("is not a packed toolchain");

        Path cut = Files.write(temporary.resolve("cut.jar"), Arrays.copyOf(Files.readAllBytes(jar()), 100));
        assertThatThrownBy(() -> open(cut)).hasMessageContaining("is damaged").hasMessageContaining("Delete " + cut);
    }

    private void assertRefused(String message) {
        assertThatThrownBy(() -> open(jar())).isInstanceOf(BuildException.class).hasMessageContaining(message);
        assertThat(Programs.run(temporary, "find", ".", "-name", "escaped", "-o", "-name", "a.h"))
                .isEmpty();
    }

    @Test
    void theEmbeddedLlvmMustHaveItsDigestAndItsSystem() throws IOException {
        Path jar = jar();

        assertThatThrownBy(() -> new EmbeddedLlvm("linux-x86_64", (coordinates, system) -> jar, store()).obtain())
                .hasMessageContaining("is not the published file");
        assertThatThrownBy(() -> new EmbeddedLlvm("aix-ppc64", (coordinates, system) -> jar, store()).obtain())
                .hasMessageContaining("no embedded LLVM for aix-ppc64");
        ArtifactSource offline = (coordinates, system) -> {
            throw new IOException("Maven is offline");
        };
        assertThatThrownBy(() -> new EmbeddedLlvm("linux-x86_64", offline, store()).obtain())
                .hasMessageContainingAll("without -o", "Maven is offline");
    }
}
