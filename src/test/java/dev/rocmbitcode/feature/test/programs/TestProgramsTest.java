package dev.rocmbitcode.feature.test.programs;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ended;
import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** How test programs are chosen, cached, launched and reported. CpuRunnerTest has what they compute. */
class TestProgramsTest {
    private static final String CALLING = """
      #include <hip/hip_runtime.h>
      extern "C" __device__ int answer();
      __device__ int got;
      extern "C" __global__ void run() { got = answer(); }
      """;

    @TempDir
    static Path temporary;

    private static Project project(String folder) {
        return new Project(temporary, folder, Llvm.any()).source("a.hip", function("answer", 0x4242));
    }

    private static String report(Project project) {
        return project.read("target/surefire-reports/TEST-rocm-bitcode.demo.programs.xml");
    }

    @Test
    void tiersTheFilterTheCacheAndATimeoutApply() {
        Project project = project("choice")
                .bare()
                .write("src/test/programs/quick/hello.cpp", "#include <stdio.h>\nint main() { puts(\"<hello>\\1\"); }")
                .write("src/test/programs/status.cpp", "int main() { return 77; }")
                .write("src/test/programs/broken.cpp", "no code")
                .write("src/test/programs/mainless.cpp", "int other() { return 1; }")
                .write("src/test/programs/full/endless.cpp", "#include <unistd.h>\nint main() { pause(); }");

        assertThat(project.failure("test"))
                .startsWith("3 of 6 tests failed")
                .contains("exited with status 77", "unknown type name 'no'", "has no main function");
        assertThat(report(project)).contains("<system-out>&lt;hello&gt;\n", "It is in the full tier");

        assertThat(project.property("rocm.testTier", "quick").run("test").commands())
                .isEmpty();
        assertThat(report(project)).contains("<system-out>&lt;hello&gt;\n");
        assertThat(project.property("rocm.testFilter", "endless").failure("test"))
                .contains("only tests beyond the quick tier");
        project.property("rocm.testTier", "full").property("rocm.testFilter", "HEL*");
        assertThat(project.delete("target").run("test").ran())
                .singleElement()
                .asString()
                .startsWith("link quick/hello.cpp");
        assertThat(project.property("rocm.testFilter", "helo").failure("test"))
                .contains("'helo' in <testFilter> matches no");
        assertThat(project.property("rocm.testFilter", "endless")
                        .property("rocm.timeout", "4s")
                        .failure("test"))
                .contains("The program did not finish in time");
        assertThat(project.property("skipTests", true).run("test").commands()).isEmpty();
    }

    @Test
    void googleTestBringsItsOwnMain() {
        LeftOut.unless(Files.exists(Path.of("/usr/include/gtest/gtest.h")), "needs GoogleTest");
        Project project =
                project("gtest").write("src/test/programs/answer.hip", "#include <gtest/gtest.h>\n" + CALLING + """
        TEST(Library, Answers) {
          run<<<1, 1>>>();
          int value;
          ASSERT_EQ(hipMemcpyFromSymbol(&value, HIP_SYMBOL(got), sizeof value), hipSuccess);
          if (value != 0x4242) printf("%3000000d", 0);
          EXPECT_EQ(value, 0x4242);
                        }
                        TEST(Library, GoesOnAfterAFailure) {

                          if (!testing::UnitTest::GetInstance()->Failed()) return;
                          for (int i = 0; i < 2000; i++) printf("%999d\\n", i);
                          puts("The last words");
                          fflush(stdout);
                          (void)hipModuleUnload(nullptr);
                        }
        """);

        project.run("test");
        assertThat(report(project)).contains("tests=\"2\"", "name=\"answer.hip gfx90a v5 Library.Answers\"");
        Run run = project.source("a.hip", function("answer", 5)).attempt("test");
        assertThat(run.failure())
                .startsWith("1 of 3 tests failed")
                .contains("Which is: 5", "--gtest_filter=Library.Answers");
        assertThat(run.warnings())
                .singleElement()
                .asString()
                .contains("GoesOnAfterAFailure", "does not model the HIP call hipModuleUnload", "The last words");
        assertThat(project.read("target/rocm-bitcode/programs/gfx90a_co5/answer_hip.log"))
                .contains("[  FAILED  ] Library.Answers");

        project.write(
                "src/test/programs/answer.hip",
                "#include <gtest/gtest.h>\n" + CALLING + "TEST(Library, Skips) { run<<<1, 1>>>(); GTEST_SKIP(); }");
        assertThat(project.run("test").warnings()).singleElement().asString().contains("skipped all of its tests");
    }

    @Test
    void aLongOutputStaysInAFileOfLimitedSizeThatTheReportNames() {
        Project project = project("talkative").bare().write("src/test/programs/talk.cpp", """
                #include <stdio.h>
                int main() { printf("first%2000000s%30000000s", "middle", "last"); }
                """);

        for (String run : List.of("anew", "from the cache")) {
            assertThat(project.run("test").ran("run")).as(run).hasSize(run.equals("anew") ? 1 : 0);
            assertThat(report(project))
                    .hasSizeLessThan(40_000)
                    .contains("first", "last")
                    .doesNotContain("middle");
            String text = project.read(log(project, "talk_cpp"));
            assertThat(text.length()).isLessThan(17 << 20);
            assertThat(text.replace(" ", "")).matches("firstmiddle\n\\[\\d+morebytesareleftouthere]\nlast");
            project.delete("target");
        }
    }

    @Test
    void noChildOfAProgramOrOfALauncherOutlivesTheBuild() throws Exception {
        Project project = project("forks").bare().write("src/test/programs/forks.cpp", """
                #include <stdio.h>
                #include <unistd.h>
                int main() {
                  const int child = fork();
                  if (child == 0) pause();
                  fprintf(fopen("children", "a"), "%d\\n", child);
                }
                """);
        project.property(
                "rocm.compilerLauncher", project.script("launcher", "sleep 600 & echo $! >>children; exec \"$@\""));

        project.run("test");

        Ended.assertAll(project.path("children"));
    }

    /** The file that the report names for the output of a program. */
    private static String log(Project project, String program) {
        Matcher name = Pattern.compile("See (\\S+/" + program + "\\.log)").matcher(report(project));
        assertThat(name.find()).isTrue();
        return name.group(1);
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void aKernelRunsUnderEitherDriverAndAProgramThatRunsNoneGetsAWarning(Llvm llvm) {
        String start = "#include <hip/hip_runtime.h>\n__global__ void stop() { __builtin_trap(); }\n";
        Project project = new Project(temporary, "drivers" + llvm, llvm)
                .source("a.hip", function("answer", 1))
                .lean("--offload-new-driver")
                .write("src/test/programs/traps.hip", start + "int main() { stop<<<1, 1>>>(); }")
                .write(
                        "src/test/programs/skips.hip",
                        start + "int main(int n, char**) { if (n > 1) stop<<<1, 1>>>(); }");

        for (int round = 0; round < 2; round++) {
            Run run = project.attempt("test");
            assertThat(run.failure()).startsWith("1 of 3 tests failed").contains("traps.hip", "Kernel stop()");
            assertThat(run.warnings()).singleElement().asString().contains("skips.hip", "without running a kernel");
        }
    }

    @ParameterizedTest
    @EachLlvm
    void theGpuRunnerLinksTheRealRuntimeAndStartsItBehindTheLauncher(Llvm llvm) {
        Project project = new Project(temporary, "gpu" + llvm, llvm)
                .source("a.hip", function("answer", 0x4242))
                .property("rocm.gpuTargets", "gfx90a:xnack-, gfx1030")
                .property("rocm.testRunner", "GPU")
                .environment("QUEUE", "night")
                .lean("-flto=auto")
                .source("count.hip", "#include <hip/hip_runtime.h>\n__device__ int count_of_runs;\n")
                .configure("<testLinkerArguments><a>-Wl,--allow-shlib-undefined</a></testLinkerArguments>")
                .write("src/test/programs/answer.hip", CALLING + """
            #include <stdio.h>
                        extern __device__ int count_of_runs;
                        int main() {
              int count;
              const hipError_t status = hipGetDeviceCount(&count);
              puts(hipGetErrorName(status));
              if (status == hipSuccess && !hipMemcpyToSymbol(HIP_SYMBOL(count_of_runs), &count, 4)) run<<<1, 1>>>();
              return status != hipSuccess;
            }
            """);
        // The second variable hides the GPUs of a machine that has some.
        project.script("a launcher", "echo \"$1 in $QUEUE\"; shift; HIP_VISIBLE_DEVICES=-1 exec \"$@\"");

        assertThat(project.property("rocm.testLauncher", "'./a launcher' \"one job\"")
                        .failure("test"))
                .contains("answer.hip on a GPU", "one job in night", "hipErrorNoDevice");
        for (String target : List.of("gfx90a:xnack-", "gfx1030")) {
            assertThat(CodeObject.inProgram(llvm, project.output("programs/gpu/answer_hip"), target)
                            .assembly("run"))
                    .contains("0x4242");
        }
        project.property("rocm.testLauncher", "true").run("test");
        assertThat(project.run("test").ran()).containsExactly("run answer.hip on a GPU");
        assertThat(project.property("rocm.testLauncher", "srun99 -n1").failure("test"))
                .contains("srun99, is not on PATH");
    }
}
