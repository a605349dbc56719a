package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Kernels.calling;
import static dev.rocmbitcode.testing.Kernels.codeObjects;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was made from the libraries, or says something of them, lasts as long as they do. */
class WithdrawalTest {
    private static final String[] DERIVED = {
        "rocm-bitcode/test/gfx90a_co5/k.hsaco",
        "rocm-bitcode/report.html",
        "surefire-reports/TEST-rocm-bitcode.demo.kernels.xml",
        "surefire-reports/TEST-rocm-bitcode.demo.exports.xml",
        "classes/test/libdemo_gfx90a_co5.bc",
        "demo-1.jar",
        "demo-1-test.jar"
    };

    private Project project;

    @BeforeEach
    void makeEverything(@TempDir Path temporary) {
        project = new Project(temporary, Llvm.any())
                .bare()
                .property("rocm.codeObjectVersions", "5")
                .property("rocm.components", "test")
                .source("a.hip", function("answer", 1))
                .write("src/test/hip/k.hip", calling("answer"));
        project.run("embed", "test", "report", "package");
        assertThat(remaining()).containsExactly(DERIVED);
    }

    private List<String> remaining() {
        return Stream.of(DERIVED)
                .filter(name -> Files.exists(project.path("target/" + name)))
                .toList();
    }

    @Test
    void onlyABuildThatChangesTheLibrariesRemovesThem() {
        project.build();
        project.source("a.hip", function("answer", 1) + "// A comment.\n").build();
        assertThat(remaining()).containsExactly(DERIVED);

        project.source("a.hip", function("answer", 2)).build();
        assertThat(remaining()).isEmpty();

        project.run("embed", "test", "report", "package");
        assertThat(remaining()).containsExactly(DERIVED);

        project.property("rocm.gpuTargets", "gfx1030").build();
        assertThat(remaining()).isEmpty();
    }

    @Test
    void aFailedBuildRemovesThemButNotAFileThatTheUserHasEdited() {
        project.write("target/rocm-bitcode/report.html", "my notes");

        project.source("a.hip", "#error planted").failure();

        assertThat(remaining()).containsExactly("rocm-bitcode/report.html");
    }

    @Test
    void aBadConfigurationRemovesThem() {
        project.property("rocm.gpuTargets", "gfx90z").failure();

        assertThat(remaining()).isEmpty();
    }

    @Test
    void aNewTargetKeepsTheCodeObjectsOfTheOthers() {
        project.property("rocm.gpuTargets", "gfx90a, gfx1030").build();

        assertThat(codeObjects(project)).containsExactly("gfx90a_co5/k.hsaco");
        assertThat(project.output("report.html")).doesNotExist();
    }

    @Test
    void oldCodeObjectsAreNotPackagedWithNewLibraries() {
        project.source("a.hip", function("answer", 2)).run("package");

        assertThat(remaining()).containsExactly("demo-1.jar");
    }
}
