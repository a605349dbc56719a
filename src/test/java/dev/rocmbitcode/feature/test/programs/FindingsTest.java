package dev.rocmbitcode.feature.test.programs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** What the user is told of the CPU runner's findings, and can do with them. */
class FindingsTest {
    private static final String LIBRARY = """
            #include <hip/hip_runtime.h>
            static __device__ void add(int* sum, int value) {
              *sum += value;
            }
            extern "C" __device__ void tally(int* sum, int value) {
              int doubled = 2 * value;
              add(sum, doubled);
            }
            """;

    /** With an argument, its last block goes beyond the allocation. */
    private static final String PROGRAM = """
            #include <hip/hip_runtime.h>
            extern "C" __device__ void tally(int*, int);
            __global__ void run(int* sum, int stride) {
              if (threadIdx.x == 3) tally(sum + stride * (blockIdx.x == 2), 20 + blockIdx.x);
            }
            int main(int count, char**) {
              int* sum;
              if (hipMalloc(&sum, 4) || hipMemset(sum, 0, 4)) return 1;
              run<<<3, 8>>>(sum, count - 1);
              return hipFree(sum);
            }
            """;

    private static final String STRAYS =
            "<programs><program><name>sum</name><arguments><a>beyond</a></arguments></program></programs>";

    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm).source("tally.hip", LIBRARY).write("src/test/programs/sum.hip", PROGRAM);
    }

    private String debug(Project project, String failure, String... commands) {
        String line = failure.lines()
                .filter(each -> each.startsWith("gdb "))
                .findFirst()
                .orElseThrow();
        String more = Stream.of(commands)
                .map(command -> " -ex " + Shell.quote(command))
                .collect(joining());
        Programs.require("gdb");
        return Programs.attempt(
                        project.path(""), Map.of(), "sh", "-c", line.replace(" --args", more + " -batch -nx --args"))
                .output();
    }

    @Test
    void aHazardIsShownOnceWithTheLibrarysLinesAndCanBeSuppressedOrFatal() {
        Project project = project(Llvm.any()).property("rocm.gpuTargets", "gfx90a, gfx1030");
        project.build();
        Map<String, String> released = project.results();

        Run run = project.run("test", "report");

        assertThat(run.warnings())
                .containsExactly(
                        """
                WARN sum.hip gfx90a v5:
                Hazard (races, 8 times): Kernel run(int*, int), block (1, 0, 0), thread (3, 0, 0): it reads 4 bytes at offset 0 of a hipMalloc, in a race with another access.
                    at add (src/main/hip/tally.hip:3)
                    at tally (src/main/hip/tally.hip:7)
                    at run (src/test/programs/sum.hip:4)
                  The other is a write by kernel run(int*, int), block (0, 0, 0), thread (3, 0, 0)
                    at add (src/main/hip/tally.hip:3)
                    at tally (src/main/hip/tally.hip:7)
                    at run (src/test/programs/sum.hip:4)
                  The memory was allocated
                    at main (src/test/programs/sum.hip:8)
                  The kernel was launched
                    at main (src/test/programs/sum.hip:9)
                  Make both atomic, or order them by an atomic flag with a __threadfence() on each side. A barrier or a fence for one block is not enough.""",
                        "WARN sum.hip gfx1030 v5:\nHazard (races) at add (src/main/hip/tally.hip:3), as in sum.hip gfx90a v5.");
        assertThat(project.results()).isEqualTo(released);
        assertThat(project.read("target/rocm-bitcode/report.html"))
                .contains("2 passed, 2 passed with warnings", "at add (src/main/hip/tally.hip:3)");

        Run failed = project.property("rocm.ifHazardFound", "fail").attempt("test");
        assertThat(failed.failure())
                .startsWith("2 of 4 tests failed")
                .contains("ifHazardFound is fail.\nHazard (races, 8 times)");
        assertThat(failed.ran("run")).isEmpty();
        assertThat(debug(project, failed.failure(), "print blockIdx.x")).contains("in add ", "tally.hip:3", "$1 = 1");

        for (String suppression : List.of("add", "Races: tal*", "tally.hip", "src\\main\\hip\\*", "run", "races:*")) {
            assertThat(project.property("rocm.suppressHazards", suppression)
                            .run("test")
                            .warnings())
                    .as(suppression)
                    .isEmpty();
        }
        Run idle = project.property("rocm.suppressHazards", "unset:add, main").attempt("test");
        assertThat(idle.failure()).contains("Hazard (races");
        assertThat(idle.warnings())
                .hasSize(2)
                .allMatch(warning -> warning.contains("in <suppressHazards> matches no hazard"));
        assertThat(project.property("rocm.suppressHazards", "tally.hip:3").failure("test"))
                .contains("with no line");
        assertThat(project.property("rocm.suppressHazards", "rases:add").failure("test"))
                .contains("rases", "races");
        assertThat(project.property("rocm.suppressHazards", "")
                        .property("rocm.testChecks", "unset, leaks")
                        .run("test")
                        .warnings())
                .isEmpty();
    }

    @Test
    void aSuppressedCallerDoesNotHideAnother() {
        Project project = new Project(temporary, Llvm.any()).write("src/test/programs/two.hip", """
                #include <hip/hip_runtime.h>
                __device__ int count;
                namespace kit { template <int by> __device__ __noinline__ std::enable_if_t<sizeof(std::integer_sequence<unsigned long long, by, by, by>) != 0> bump() { count += by; } }
                __global__ void rough() { kit::bump<1>(); }
                __global__ void exact() { kit::bump<1>(); }
                int main() { rough<<<2, 1>>>(), exact<<<2, 1>>>(); }
                """);

        assertThat(project.run("test").warnings())
                .singleElement()
                .asString()
                .containsOnlyOnce("Hazard (races, 4 times): Kernel rough()")
                .doesNotContain("exact");
        assertThat(project.property("rocm.suppressHazards", "rough").run("test").warnings())
                .singleElement()
                .asString()
                .contains("Hazard (races, 2 times): Kernel exact()", "at kit::bump<1> (");
        for (String all :
                List.of("kit::*", "kit::bump", "bump<1>", "rough(), exact()", "./src/test/programs/two.hip")) {
            assertThat(project.property("rocm.suppressHazards", all).run("test").warnings())
                    .as(all)
                    .isEmpty();
        }
    }

    @Test
    void aDebugBuildKeepsAHazardThatItsUnoptimizedProgramLacks() {
        Project project = new Project(temporary, Llvm.any())
                .property("rocm.buildType", "Debug")
                .write("src/test/programs/two.hip", """
                #include <hip/hip_runtime.h>
                __device__ int one, other;
                __global__ void both() { one++; }
                __global__ void real() { other++; }
                int main(int, char** words) {
                  both<<<2, 1>>>();
                  if (!strstr(words[0], "/debug/programs/")) real<<<2, 1>>>();
                }
                """);

        assertThat(project.property("rocm.ifHazardFound", "fail").failure("test"))
                .containsSubsequence(
                        "Kernel both()",
                        "--args target/rocm-bitcode/debug/programs/",
                        "Kernel real()",
                        "--args target/rocm-bitcode/programs/");
    }

    @Test
    void aDeadlockHasTheLibrarysLine() {
        Project project = project(Llvm.any()).source("tally.hip", """
                #include <hip/hip_runtime.h>
                extern "C" __device__ void tally(int* sum, int) {
                  while (atomicAdd(sum, 0) == 0) {}
                }
                """);

        assertThat(project.failure("test")).contains("it waits for a value", "at tally (src/main/hip/tally.hip:3)");
    }

    @Test
    void aFailureHasTheLibrarysLinesWithNoChecksToo() {
        assertThat(project(Llvm.any())
                        .configure(STRAYS)
                        .property("rocm.testChecks", "none")
                        .failure("test"))
                .contains("""
                it reads 4 bytes at offset 4 of a hipMalloc, which has 4 bytes.
                    at add (src/main/hip/tally.hip:3)
                    at tally (src/main/hip/tally.hip:7)
                    at run (src/test/programs/sum.hip:4)
                  The memory was allocated
                    at main (src/test/programs/sum.hip:8)
                """);
    }

    @ParameterizedTest
    @EachLlvm
    void gdbStopsAtAFailureAndAtALineWithTheLocalsTheCallsAndTheThread(Llvm llvm) {
        Project project = project(llvm).configure(STRAYS).property("rocm.buildType", "Debug");

        String failure = project.failure("test");

        assertThat(debug(
                        project,
                        failure,
                        "print value",
                        "up",
                        "info locals",
                        "backtrace",
                        "print threadIdx",
                        "print blockIdx",
                        "print gridDim.x"))
                .containsSubsequence(
                        "tally.hip:3",
                        "*sum += value;",
                        "$1 = 44",
                        "doubled = 44",
                        " in tally (",
                        " in run (",
                        "stride=1",
                        "$2 = {x = 3, y = 0, z = 0}",
                        "$3 = {x = 2, y = 0, z = 0}",
                        "$4 = 3");
        assertThat(debug(
                        project,
                        "gdb --args target/rocm-bitcode/debug/programs/gfx90a_co5/sum",
                        "break tally.hip:3 if blockIdx.x == 1",
                        "run",
                        "print *sum",
                        "print value"))
                .containsSubsequence("Breakpoint 1", "add (", "$1 = 40", "$2 = 42");
    }
}
