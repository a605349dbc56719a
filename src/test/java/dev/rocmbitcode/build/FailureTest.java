package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureTest {
    @TempDir
    Path temporary;

    private Project project;

    @BeforeEach
    void twoTargets() {
        project = new Project(temporary, "with space", Llvm.any())
                .bare()
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .source("a.hip", function("a", 1));
    }

    @ParameterizedTest
    @CsvSource({"CPATH", "CPLUS_INCLUDE_PATH"})
    void aHeaderThatAnIgnoredVariableLeadsToNamesTheVariable(String variable) {
        project.source("a.hip", "#include <v/value.h>\n").environment(variable, "/nowhere:" + project.path("vendor"));
        assertThat(project.failure()).contains("'v/value.h' file not found").doesNotContain(variable);

        assertThat(project.write("vendor/v/value.h", "").failure())
                .containsOnlyOnce("v/value.h is in " + project.path("vendor") + ", which $" + variable + " names")
                .contains("<includeDirectories>");
    }

    @Test
    @Tag("quick")
    void anErrorIsShownOnceAndWholeWithACommandThatRepeatsIt() {
        String failure = project.source("a.hip", function("a", "missing")).failure();

        assertThat(failure)
                .containsOnlyOnce("a.hip:1:40: error: use of undeclared identifier 'missing'")
                .contains("^");
        Programs.Outcome pasted =
                Programs.attempt(Path.of("/"), Map.of(), "sh", "-c", failure.substring(failure.lastIndexOf('\n') + 1));
        assertThat(pasted.output()).contains("a.hip:1:40: error");
    }

    @Test
    void aWarningIsShownOnceForAllTargets() {
        assertThat(project.source("a.hip", "#warning mind this\n" + function("a", 1))
                        .build()
                        .warnings())
                .hasSize(1);
    }

    @Test
    void aFailedBuildKeepsOnlyTheLibrariesThatAreCurrent() {
        project.configure(
                        "<sourceSets><sourceSet><gpuTargets>gfx1030</gpuTargets><includes><i>rdna.hip</i></includes></sourceSet></sourceSets>")
                .source("rdna.hip", function("rdna", 1))
                .build();
        Map<String, String> results = project.results();

        project.source("rdna.hip", "broken").failure();
        assertThat(project.results()).containsOnlyKeys("libdemo_gfx90a.bc");

        assertThat(project.source("rdna.hip", function("rdna", 1)).build().commands())
                .isEmpty();
        assertThat(project.results()).isEqualTo(results);
    }

    @ParameterizedTest
    @CsvSource({"rocm.gpuTargets, gfx9000", "rocm.path, /nowhere", "rocm.buildType, Fast"})
    void aBuildThatFailsBeforeItStartsLeavesNoLibrary(String property, String value) {
        project.build();

        assertThat(project.property(property, value).failure()).contains(value);
        assertThat(project.results()).isEmpty();
    }

    @Test
    void aSecondDefinitionIsNamedWithBothSources() {
        assertThat(project.source("sub/b.hip", function("a", 2)).failure())
                .contains("a is defined in src/main/hip/a.hip and in src/main/hip/sub/b.hip");
    }

    @Test
    void aHeaderThatIsNotGeneratedYetGetsAHint() {
        project.configure("<includeDirectories><dir>target/generated</dir></includeDirectories>")
                .source("a.hip", "#include <config.h>");

        assertThat(project.failure()).contains("target/generated does not exist");
    }

    @Test
    void aMissingCppLibraryGetsAHintAfterTheCompilersMessage() {
        project.environment("CXXFLAGS", "-nostdinc++");

        assertThat(project.failure()).containsPattern("(?s)cmath.*Hint: .*libstdc\\+\\+-N-dev");
    }

    @Test
    void aToolThatHangsIsStoppedWithItsChildren() throws Exception {
        faultyOpt("sleep 600 & echo $! >child; wait")
                .property("rocm.gpuTargets", "gfx90a")
                .property("rocm.timeout", "10m")
                .build();
        project.write("fault", "").source("a.hip", function("a", 2)).property("rocm.timeout", "3s");

        assertThat(project.failure()).contains("opt did not finish in time", "<timeout>");
        Path child = Path.of("/proc", project.read("child").strip(), "cmdline");
        assertThat(Files.exists(child) ? Files.readString(child) : "").doesNotContain("sleep");
    }

    @Test
    void aCrashWithoutAWordIsExplained() {
        faultyOpt("exit 254").write("fault", "");

        assertThat(project.failure()).contains("opt crashed (status 254)", "a fault in this LLVM", "another toolchain");
    }

    @Test
    void aToolThatCrashesHalfwayLeavesNoOutput() {
        faultyOpt("for last; do :; done; echo half >\"$last\"; kill -SEGV $$").write("fault", "");

        assertThat(project.failure()).contains("opt was killed by signal 11");
        assertThat(project.output("obj/demo/gfx90a/optimized.bc")).doesNotExist();

        project.delete("fault").build();
        assertThat(project.ir().body("a")).contains("ret i32 1");
    }

    @Test
    void aToolThatPrints100MegabytesIsCutShort() {
        faultyOpt("yes noise | head -c 100000000; exit 1").write("fault", "").property("rocm.gpuTargets", "gfx90a");

        assertThat(project.failure()).contains("more bytes are left out").hasSizeLessThan(3 << 20);
    }

    @Test
    void damagedOutputsAndStateAreMadeAgain() throws IOException {
        project.property("rocm.cache", false).build();
        Map<String, String> results = project.results();

        Files.writeString(project.library(), "not bitcode");
        Files.delete(project.output("obj/demo/gfx1030/linked.ll"));
        assertThat(project.build().text()).contains("link demo gfx1030 (linked.ll is missing)");
        assertThat(project.results()).isEqualTo(results);

        byte[] journal = Files.readAllBytes(project.output(".state/journal-1"));
        journal[journal.length / 2] ^= 1;
        Files.write(project.output(".state/journal-1"), journal);
        project.build();
        assertThat(project.results()).isEqualTo(results);
        assertThat(project.build().commands()).isEmpty();
    }

    @Test
    void aFileThatTheUserHasPutInPlaceOfOursIsNotDeleted() {
        project.build();
        project.write("target/rocm-bitcode/lib/libdemo_gfx1030.bc", "mine");

        project.property("rocm.gpuTargets", "gfx90a").build();

        assertThat(project.output("lib/libdemo_gfx1030.bc")).hasContent("mine");
    }

    /** An opt that commits a fault while the project holds a file named "fault". */
    private Project faultyOpt(String fault) {
        return project.property("rocm.passes", "default<O1>")
                .property(
                        "rocm.opt",
                        project.script(
                                "opt",
                                "if [ -f fault ]; then " + fault + "; fi\nexec "
                                        + Llvm.any().bin() + "/opt \"$@\""));
    }
}
