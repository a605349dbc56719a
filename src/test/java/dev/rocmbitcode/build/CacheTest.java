package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest {
    @TempDir
    Path temporary;

    private Project checkout(String folder) {
        return new Project(temporary, folder, Llvm.any())
                .bare()
                .source("value.h", "#define VALUE 1")
                .source("a.hip", include("value.h") + function("a", "VALUE"))
                .source("b.hip", "#warning mind this\n" + function("b", 2));
    }

    @Test
    @Tag("quick")
    void aCleanBuildAndASecondCheckoutRunNoToolAndRepeatTheWarnings() {
        Project first = checkout("first");
        first.build();
        Map<String, String> results = first.results();
        Project second = checkout("elsewhere/second");

        for (Project project : List.of(first.delete("target"), second)) {
            Run run = project.build();
            assertThat(run.commands()).isEmpty();
            assertThat(run.text()).contains("mind this", "0 compiled, 2 from the cache");
            assertThat(project.results()).isEqualTo(results);
        }
    }

    @Test
    void goingBackToAnEarlierBranchRunsNoTool() {
        Project project = checkout("demo");
        project.build();
        project.source("value.h", include("more.h"))
                .source("more.h", "#define VALUE 2")
                .build();

        assertThat(project.source("value.h", "#define VALUE 1")
                        .delete("src/main/hip/more.h")
                        .build()
                        .commands())
                .isEmpty();
        assertThat(project.ir().body("a")).contains("ret i32 1");
    }

    @Test
    void aCheckoutsPathInADefineIsNotTakenFromAnother() {
        for (String folder : List.of("first", "second")) {
            Project project = checkout(folder)
                    .configure("<defines><define>HOME=\"${project.basedir}\"</define></defines>")
                    .source("b.hip", "extern \"C\" __device__ const char* b() { return HOME; }");
            project.build();

            assertThat(project.ir().text()).contains(project.path("").toString());
            assertThat(project.manifest().toString()).doesNotContain(temporary.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"files", "results", "inputs", "lists"})
    void aDamagedEntryIsAMissAndIsMended(String kind) throws IOException {
        Project project = checkout("demo");
        project.build();
        Map<String, String> results = project.results();
        for (Path entry : entries(kind)) {
            byte[] bytes = Files.readAllBytes(entry);
            bytes[bytes.length / 2] ^= 1;
            Files.write(entry, bytes);
        }

        assertThat(project.delete("target").build().ran("compile")).isNotEmpty();
        assertThat(project.results()).isEqualTo(results);
        assertThat(project.delete("target").build().commands()).isEmpty();
    }

    @Test
    void aCacheThatCannotBeWrittenCostsOneWarning() {
        Project project = checkout("demo").source("b.hip", function("b", 2)).write("file", "");
        project.property("rocm.cacheDirectory", project.path("file/cache"));

        assertThat(project.build().warnings()).singleElement().asString().contains("Cannot write to the cache");
        assertThat(project.ir().body("a")).contains("ret i32 1");
    }

    @Test
    void aCacheThatIsOffIsNotWritten() {
        checkout("demo").property("rocm.cache", "OFF").build();

        assertThat(temporary.resolve("cache/v1")).doesNotExist();
    }

    @Test
    void theCacheStaysWithinItsSize() throws IOException {
        Project project = checkout("demo").property("rocm.cacheSize", "100 kB");
        for (int value = 0; value < 5; value++) {
            project.source("value.h", "#define VALUE " + value).build();
        }

        assertThat(entries("").stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isBetween(10_000L, 100_000L);
    }

    @ParameterizedTest
    @EachLlvm
    void ccacheAsLauncherHitsAndStillSeesHeaders(Llvm llvm) {
        Project project = checkout("demo")
                .property("rocm.path", llvm.root())
                .property("rocm.compilerLauncher", "ccache")
                .environment("PATH", Programs.require("ccache").getParent() + ":/usr/bin:/bin")
                .configure("<includeDirectories><dir>late</dir></includeDirectories>")
                .delete("src/main/hip/value.h")
                .write("late/value.h", "#define VALUE 1")
                .environment("CCACHE_DIR", temporary.resolve("ccache"));
        project.build();
        Map<String, String> results = project.results();

        project.delete("target").delete("../cache/v1").build();
        assertThat(Programs.run(temporary, "ccache", "--dir", "ccache", "--print-stats"))
                .contains("preprocessed_cache_hit\t2");
        assertThat(project.results()).isEqualTo(results);

        project.source("value.h", "#define VALUE 3").build();
        assertThat(llvm.ir(project.library()).body("a")).contains("ret i32 3");
    }

    private List<Path> entries(String kind) throws IOException {
        try (Stream<Path> files = Files.walk(temporary.resolve("cache/v1").resolve(kind))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
