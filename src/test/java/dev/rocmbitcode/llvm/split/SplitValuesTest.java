package dev.rocmbitcode.llvm.split;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Random call graphs compute the same values whether they are optimized in pieces or whole. */
class SplitValuesTest {
    private static final long SEED = Long.getLong("split.seed", 1);
    private static final int GRAPHS = 64;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void aSplitLibraryComputesWhatAWholeOneDoes(Llvm llvm) {
        RandomCallGraphs graphs = new RandomCallGraphs(SEED + llvm.major(), GRAPHS);
        Project project = new Project(temporary, llvm)
                .source("graphs.hip", graphs.library())
                .write("src/test/programs/values.hip", graphs.program())
                .configure("<exports>enter*</exports>");
        List<String> whole = values(project.property("rocm.splitOptimization", "false"));
        assertThat(whole).hasSize(GRAPHS);

        SplitMeaningTest.optimizedInPieces(project.property("rocm.splitOptimization", "true"), "build");

        assertThat(values(project)).isEqualTo(whole);
        if (llvm == Llvm.V19) {
            // A later LLVM draws more conclusions from what an earlier one has noted, such as the callees of a pointer.
            Project later = new Project(temporary, "later", Llvm.V22)
                    .write("src/test/programs/values.hip", graphs.program())
                    .property("rocm.splitOptimization", "false")
                    .configure("<prebuilt><file>" + project.library() + "</file></prebuilt>");
            assertThat(values(later)).isEqualTo(whole);
        }
    }

    private static List<String> values(Project project) {
        project.run("test");
        return Programs.run(project.path(""), project.output("programs/gfx90a_co5/values_hip"))
                .lines()
                .toList();
    }
}
