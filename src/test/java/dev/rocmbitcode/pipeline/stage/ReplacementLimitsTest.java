package dev.rocmbitcode.pipeline.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacementLimitsTest {
    @TempDir
    Path temporary;

    private Project replacing(String pattern) {
        return new Project(temporary, Llvm.any())
                .bare()
                .configure("<replacements><replacement><pattern>" + pattern
                        + "</pattern><with>zeroinitializer</with></replacement></replacements>")
                .source("a.hip", "extern \"C\" __device__ const char* f() { return \"" + "a".repeat(60_000) + "\"; }");
    }

    @Test
    void aPatternThatOverflowsTheStackIsNamedWithARemedyThatWorks() {
        String pattern = "c\"(\\\\.|[^\"])*\"";

        assertThat(replacing(pattern).failure())
                .contains(
                        "The replacement '" + pattern + "' for demo (gfx90a) repeats a group too often", "possessive");

        Project project = replacing(pattern.replace("*", "*+"));
        project.build();
        assertThat(project.ir().text()).contains("[60001 x i8] zeroinitializer");
    }

    @Test
    void aPatternThatBacktracksIsStoppedByTheTimeout() {
        String pattern = "a.*a.*a.*a.*a.*~";
        // The tools run once with the usual timeout, so that few of them have to beat the short one.
        replacing(pattern).run("optimize");

        assertThat(replacing(pattern).property("rocm.timeout", "3s").failure())
                .contains(
                        "The replacement '" + pattern + "' for demo (gfx90a) did not finish in time",
                        "raise <timeout>");
    }
}
