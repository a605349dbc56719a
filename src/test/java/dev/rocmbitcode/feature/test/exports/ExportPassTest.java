package dev.rocmbitcode.feature.test.exports;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** What the exports suite measures, what it lets pass, and how it is left out. */
class ExportPassTest {
    private static final String REPORT = "target/surefire-reports/TEST-rocm-bitcode.demo.exports.xml";
    private static final String NO_SCRATCH = "<budgets><budget><scratch>0</scratch></budget></budgets>";
    private static final String NO_SUCH_INSTRUCTION =
            "extern \"C\" __device__ __attribute__((always_inline)) void odd() { asm volatile(\"v_nonsense\"); }\n";

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void anExportThatNeedsItsCallersConstantsPassesIfItIsAlwaysInlined(Llvm llvm) {
        String source = function("plain", 1) + """
                extern "C" __device__ INLINE int last(volatile int* p, int n) {
                  volatile int copy[n];
                  for (int i = 0; i < n; i++) copy[i] = p[i];
                  return copy[n - 1];
                }
                extern "C" __device__ INLINE void nap(int time) { asm volatile("s_sleep %0" : : "i"(time)); }
                """;
        Project project = new Project(temporary, llvm)
                .bare()
                .source("a.hip", source.replace("INLINE", "__attribute__((always_inline))"));

        assertThat(project.run("test").warnings()).anyMatch(line -> line.contains("'nap' is always inlined"));
        assertThat(project.read(REPORT))
                .containsPattern("plain: .*\\d+ VGPRs")
                .contains("nap: an unknown number of VGPRs");

        assertThat(project.source("a.hip", source.replace("INLINE", "")).failure("test"))
                .contains("rejects the export", "<skipExports>");
    }

    @Test
    void anExportOrASuiteCanBeLeftOut() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .source("a.hip", function("plain", 1) + NO_SUCH_INSTRUCTION)
                .write("src/test/hip/k.hip", Kernels.calling("absent"))
                .configure(NO_SCRATCH);
        assertThat(project.property("rocm.skipExports", "odds").failure("test"))
                .contains("3 of 4 tests failed", "rejects the export 'odd'", "'odds' in <skipExports> matches none");

        Run some = project.property("rocm.skipExports", "od?, evn")
                .property("rocm.skipSuites", "Kernels")
                .run("test", "report");
        assertThat(some.warnings()).singleElement().asString().contains("'evn' in <skipExports> matches none");
        assertThat(project.read(REPORT)).contains("plain: ").doesNotContain("odd");

        assertThat(project.property("rocm.skipSuites", "exports, kernels")
                        .run("test")
                        .text())
                .contains("Tests run: 3, Failures: 0, Skipped: 3", "The <budget> for '*' is not checked");
        assertThat(project.property("rocm.skipSuites", "export").failure("test"))
                .contains("'export' is not a suite for skipSuites", "exports, kernels");
    }

    @ParameterizedTest
    @EachLlvm
    void deviceLibrariesThatAreLeftToTheConsumerAreMeasuredAsItLinksThem(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .source("a.hip", """
                        #include <hip/hip_runtime.h>
                        extern "C" __device__ unsigned place() { return threadIdx.x; }
                        extern "C" __device__ float grow(float x) { return expf(x); }
                        """)
                .property("rocm.deviceLibraries", "external")
                .configure("<budgets><budget><scratch>0</scratch><vgprs>32</vgprs></budget></budgets>");

        project.run("test");

        assertThat(project.ir().text()).containsPattern("declare .*@__ockl_get_local_id");
        assertThat(project.read(REPORT)).containsPattern("grow: .*\\d VGPRs").doesNotContain("unknown");
    }

    @Test
    void aCrashOfTheBackEndIsCalledACrash() {
        Project project = new Project(temporary, Llvm.any()).bare().source("a.hip", function("plain", 1));
        // The pragma makes the real compiler crash.
        project.write("crash.c", "#pragma clang __debug crash\n");
        project.property(
                "rocm.clang", project.script("clang++", """
                case "$*" in *-fverbose-asm*) set -- -fno-crash-diagnostics -x c -c crash.c;; esac
                exec %s/clang++ "$@"
                """.formatted(Llvm.any().bin())));

        assertThat(project.failure("test"))
                .contains("crashed on the library", "-Drocm.splitOptimization=false")
                .doesNotContain("Guard");
    }
}
