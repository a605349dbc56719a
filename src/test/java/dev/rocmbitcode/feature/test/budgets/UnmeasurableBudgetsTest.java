package dev.rocmbitcode.feature.test.budgets;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Kernels.calling;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A budget never passes for want of something to measure. */
class UnmeasurableBudgetsTest {
    private static final String REPORT = "target/surefire-reports/TEST-rocm-bitcode.demo.budgets.xml";

    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm)
                .bare()
                .property("rocm.codeObjectVersions", "5")
                .source("a.hip", function("answer", 1));
    }

    private static String budget(String elements) {
        return "<budgets><budget>" + elements + "</budget></budgets>";
    }

    @Test
    void aMisspeltTargetFailsAndOneThatIsNotBuiltIsSkipped() {
        // This LLVM is older than gfx942.
        Project project = project(Llvm.V15);

        assertThat(project.configure(budget("<gpuTargets>gfx90a, gfx1o30</gpuTargets><vgprs>99</vgprs>"))
                        .failure("test"))
                .contains("gfx1o30, which is not a known GPU target. Did you mean 'gfx1030'?");
        assertThat(project.configure(budget("<gpuTargets>gfx90a, gfx1030, gfx942</gpuTargets><vgprs>99</vgprs>"))
                        .run("test")
                        .text())
                .contains("Skipped: The <budget> for gfx1030 is not checked", "Failures: 0, Skipped: 2");
        assertThat(project.read(REPORT)).contains("name=\"budget gfx1030\"", "<skipped");
    }

    @Test
    void aSymbolMustExistOnTheTargetsOfItsBudget() {
        Project project = project(Llvm.any())
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .source("b.hip", "#ifdef __gfx90a__\n" + function("matrix", 2) + "#endif\n")
                .configure(budget("<symbols>matrix</symbols><gpuTargets>gfx1030</gpuTargets><vgprs>99</vgprs>"));

        assertThat(project.failure("test")).contains("'matrix' matches no test kernel and no exported function on its");
    }

    @Test
    void ldsIsMeasuredOnKernelsOnly() {
        Project project = project(Llvm.any()).configure(budget("<lds>0</lds>"));
        assertThat(project.failure("test")).contains("'*' limits <lds> and matches no kernel");

        project.write("src/test/hip/k.hip", calling("answer"));
        assertThat(project.run("test").text()).contains("Failures: 0, Skipped: 0");

        project.write("src/test/hip/full/later.hip", calling("answer"));
        assertThat(project.configure(budget("<symbols>run, answer</symbols><lds>0</lds>"))
                        .failure("test"))
                .contains("'answer' limits <lds> and matches no kernel")
                .doesNotContain("'run'");
        assertThat(project.configure(budget("<symbols>later</symbols><lds>0</lds>"))
                        .run("test")
                        .text())
                .contains("Skipped: The <budget> for 'later' is not checked");
    }

    @ParameterizedTest
    @EachLlvm
    void anExportsFiguresAreWholeOrFailTheirBudget(Llvm llvm) {
        Project project = project(llvm).source("a.hip", """
                #define X extern "C" __device__ __attribute__((noinline))
                X int imported(int);
                X int leaf(int x) { return x * x; }
                X int plain(int x) { return leaf(x) + 1; }
                X int deep(int x) { return x < 2 ? x : deep(x - 1) * deep(x - 2) + 3; }
                X int above(int x) { return deep(x) + leaf(x); }
                X int pong(int);
                X int ping(int x) { return x < 2 ? x : pong(x - 1) * pong(x - 2) + 3; }
                X int pong(int x) { return x < 2 ? x : ping(x - 1) * ping(x - 3) + 5; }
                X int outward(int x) { return imported(x); }
                X int pointer(int (*f)(int)) { asm volatile("" ::: "v63", "a7"); return f(1) + 1; }
                extern "C" __attribute__((global)) void tile(int* out) {
                  __attribute__((shared)) volatile int shared[512];
                  shared[*out] = 1;
                  *out = shared[1];
                }
                """);

        String failure = project.configure("<imports>imported</imports><exports>*</exports>"
                        + budget("<scratch>1 MB</scratch><vgprs>71</vgprs><sgprs>108</sgprs><lds>2047</lds>"))
                .failure("test");

        assertThat(failure.lines().filter(line -> line.contains("stack of unknown size")))
                .map(line -> line.replaceAll("'(\\w+)'.*", "$1"))
                .containsExactlyInAnyOrder("deep", "above", "ping", "pong", "outward", "pointer");
        assertThat(failure)
                .contains("'pointer' uses 72 VGPRs", "'tile' uses 2048 bytes of LDS")
                .doesNotContain("unknown number");
    }
}
