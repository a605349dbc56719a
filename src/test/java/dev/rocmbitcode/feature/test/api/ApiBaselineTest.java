package dev.rocmbitcode.feature.test.api;

import static dev.rocmbitcode.testing.Hip.function;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiBaselineTest {
    private static final String RELEASE = function("kept", 1) + function("gone", 2) + """
            extern "C" __device__ int widened(int x) { return x; }
            __device__ int overloaded(int x) { return x; }
            """;

    @TempDir
    Path temporary;

    private Project released() throws IOException {
        Project project = new Project(temporary, Llvm.any()).bare().source("a.hip", RELEASE);
        project.build();
        Files.createDirectories(project.path("old"));
        Files.copy(project.output("manifest.json"), project.path("old/manifest.json"));
        Files.copy(project.library(), project.path("old/libdemo_gfx90a.bc"));
        Files.copy(project.library(), project.path("old/renamed.bc"));
        zip(project.path("old/demo-1.jar"), "manifest.json", project.read("old/manifest.json"));
        return project;
    }

    private static void zip(Path file, String entry, String text) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(text.getBytes(UTF_8));
        }
    }

    @Test
    void everyFormOfBaselineAllowsAdditionsAndNamesBreaks() throws IOException {
        Project project = released();
        List<String> baselines =
                List.of("old", "old/manifest.json", "old/demo-1.jar", "old/libdemo_gfx90a.bc", "old/renamed.bc");

        project.source("a.hip", RELEASE + function("added", 3));
        for (String baseline : baselines) {
            assertThat(project.define("rocm.apiBaseline", baseline).run("test").text())
                    .contains("Tests run: 2, Failures: 0");
        }

        project.source("a.hip", function("kept", 9) + """
                extern "C" __device__ int widened(long x) { return x; }
                __device__ int overloaded(float x) { return x; }
                """);
        for (String baseline : baselines) {
            assertThat(project.define("rocm.apiBaseline", baseline).failure("test"))
                    .contains("'gone' was removed in libdemo_gfx90a.bc")
                    .contains("'widened' changed from i32 (i32) to i32 (i64)")
                    .contains("'overloaded(int)' changed to 'overloaded(float)'")
                    .doesNotContain("kept");
        }
    }

    @Test
    void aNewTargetIsHeldToTheOldApiAndALibraryMayNotVanish() throws IOException {
        Project project = released().define("rocm.apiBaseline", "old").property("rocm.gpuTargets", "gfx1030");

        assertThat(project.source("a.hip", function("kept", 1)).failure("test"))
                .contains("'gone' was removed in libdemo_gfx1030.bc");
        assertThat(project.configure("<name>other</name>").failure("test")).contains("The library demo was removed");
    }

    @Test
    void aBaselineThatSaysNothingNeverPasses() throws IOException {
        Project project = released()
                .write("empty.json", "")
                .write("other.json", "{\"libraries\": [{\"name\": \"demo\", \"files\": [{}]}]}")
                .write("cut.json", "{\"libraries\": [")
                .write("newer.json", "{\"formatVersion\": 99}")
                .write("text.jar", "text")
                .write("text.txt", "text")
                .write("text.bc", "text");
        zip(project.path("java.jar"), "Main.class", "");

        for (String name : List.of("empty.json", "other.json", "cut.json", "text.jar", "text.txt", "java.jar")) {
            assertThat(project.define("rocm.apiBaseline", name).failure("test")).contains(name, "Set <apiBaseline> to");
        }
        assertThat(project.define("rocm.apiBaseline", "newer.json").failure("test"))
                .contains("format version 99");
        assertThat(project.define("rocm.apiBaseline", "text.bc").failure("test"))
                .contains("must be plain bitcode");
    }
}
