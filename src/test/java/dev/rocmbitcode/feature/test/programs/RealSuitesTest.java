package dev.rocmbitcode.feature.test.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Suites as other projects have them: of several sources, with verdicts in their output, and with no library. */
class RealSuitesTest {
    private static final String KERNEL = """
            #include <hip/hip_runtime.h>
            __global__ void store(int* out, int value) { *out = value; }
            int through_the_device(int value, int offset = 0) {
              int* out;
              if (hipMallocManaged(&out, 4)) return -1;
              store<<<1, 1>>>(out + offset, value);
              return hipDeviceSynchronize() ? -1 : *out;
            }
            """;

    @TempDir
    static Path temporary;

    private static Project project(String folder, String programs) {
        return new Project(temporary, folder, Llvm.any()).configure("<programs>" + programs + "</programs>");
    }

    private static String report(Project project) {
        return project.read("target/surefire-reports/TEST-rocm-bitcode.demo.programs.xml");
    }

    @Test
    void aProgramHasSeveralSourcesAndItsOutputDecides() {
        Project project = project("several", """
                        <program>
                          <name>quick/scale</name>
                          <sources>app\\*.hip, helpers</sources>
                          <defines><d>FACTOR=3</d></defines>
                          <includeDirectories><i>headers</i></includeDirectories>
                          <arguments><a>${word}</a></arguments>
                          <passPattern>^21 for two words$</passPattern>
                          <failPattern>(?i)mismatch</failPattern>
                          <timeout>3s</timeout>
                        </program>
                        """)
                .property("word", "two words")
                .property("rocm.testTier", "quick")
                .write("headers/scale.h", "#include <hip/hip_runtime.h>\n__device__ int scaled(int);\n")
                .write(
                        "src/test/programs/helpers/main.cpp",
                        "#include <scale.h>\n__device__ int scaled(int x) { return FACTOR * x; }")
                .write("app/main.hip", """
                        #include <scale.h>
                        #include <cstdio>
                        #include <unistd.h>
                        __managed__ int value = 7;
                        __global__ void run() { value = scaled(value); }
                        int main(int, char** words) {
                          run<<<1, 1>>>();
                          if (hipDeviceSynchronize() || *words[1] == '!') pause();
                          std::printf("%d for %s\\r\\n", value, words[1]);
                        }
                        """);

        assertThat(project.run("test").text()).contains("Tests run: 1, Failures: 0, Skipped: 0");
        assertThat(report(project)).contains("name=\"quick/scale gfx90a v5\"", "21 for two words");
        assertThat(project.output("lib")).doesNotExist();
        assertThat(project.run("test").commands()).isEmpty();
        assertThat(project.property("word", "one").failure("test"))
                .contains("no line that matches its passPattern", "21 for one");
        assertThat(project.property("word", "MISMATCH").failure("test"))
                .contains("matches its failPattern: 21 for MISMATCH");
        assertThat(project.property("word", "!").failure("test")).contains("did not finish in time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <program><sources>a.hip</sources></program>                           | has no <name>
            <program><name>../a</name></program>                                  | The name of a <program>
            <program><name>b</name></program>                                     | has no source or folder of that name
            <program><name>b</name><sources>c*.hip</sources></program>            | 'c*.hip' in the <sources> of the program b
            <program><name>a</name><failPattern>[ FAILED</failPattern></program>  | is no Java regular expression
            <program><name>a</name><arguments>-n 4</arguments></program>          | Put each value in a child element
            <program><name>a</name><arguments>--gtest_brief</arguments></program> | hides its cases from the report
            <program><name>a</name></program><program><name>a</name></program>    | Give each <program> its own <name>
            """)
    void aProgramThatIsDescribedWronglyIsRefused(String programs, String message, @TempDir Path folder) {
        Project project = new Project(folder, Llvm.any())
                .configure("<programs>" + programs + "</programs>")
                .write("src/test/programs/a.hip", "");

        assertThat(project.failure("test")).contains(message);
    }

    @Test
    void aCaseThatEndsTheProcessLeavesTheOthersToRun() {
        LeftOut.unless(Files.exists(Path.of("/usr/include/gtest/gtest.h")), "needs GoogleTest");
        Project project = project(
                        "cases",
                        "<program><name>all</name><arguments><a>--gtest_filter=-*.Unwanted</a></arguments></program>")
                .property("rocm.testFailureIgnore", true)
                .write("src/test/programs/all.hip", "#include <gtest/gtest.h>\n" + KERNEL + """
                        extern "C" int hsa_init();
                        TEST(Some, Unsupported) { hsa_init(); }
                        TEST(Some, Stray) { through_the_device(1, 1); }
                        TEST(Some, Unwanted) { FAIL(); }
                        TEST(Some, Leaves) { exit(0); }
                        TEST(Some, Skips) { GTEST_SKIP() << "Not today"; }
                        struct Fixture : testing::Test { static void SetUpTestSuite() { hsa_init(); } };
                        TEST_F(Fixture, NeverBegins) {}
                        TEST(Child, Dies) { EXPECT_DEATH(hsa_init(), ""); }
                        __global__ void early() { if (threadIdx.x) __syncthreads(); }
                        TEST(Risky, Passes) { early<<<1, 2>>>(); }
                        struct Each : testing::TestWithParam<int> {};
                        TEST_P(Each, IsOdd) { printf("no line end"); EXPECT_EQ(through_the_device(GetParam()) % 2, 1); }
                        INSTANTIATE_TEST_SUITE_P(Few, Each, testing::Values(1, 2));
                        """);

        assertThat(project.run("test").text()).contains("Tests run: 10, Failures: 3, Skipped: 1, Unsupported: 3");
        assertThat(report(project))
                .containsSubsequence(
                        "Some.Unsupported",
                        "<skipped",
                        "the HSA call hsa_init",
                        "Some.Stray",
                        "<failure",
                        "at offset 4 of a hipMallocManaged",
                        "Some.Leaves",
                        "The case ended the program",
                        "Some.Skips",
                        "Not today",
                        "Fixture.*",
                        "<skipped",
                        "Child.Dies",
                        "A child of the case ended there",
                        "Few/Each.IsOdd/0",
                        "<system-out>no line end",
                        "Few/Each.IsOdd/1",
                        "<failure",
                        "Which is: 0",
                        "Hazard (barriers, once): Kernel early()")
                .doesNotContain("Some.Unwanted");
    }

    @Test
    void catch2RunsAndKeepsItsOwnVerdict() {
        LeftOut.unless(Files.exists(Path.of("/usr/include/catch2/catch.hpp")), "needs Catch2 version 2");
        Project project = project("catch", "<program><name>suite</name><arguments><a>${case}</a></arguments></program>")
                .property("case", "right")
                .property("rocm.optimization", 0)
                .write("src/test/programs/suite/cases.hip", "#include <catch2/catch.hpp>\n" + KERNEL + """
                        TEST_CASE("right") { REQUIRE(through_the_device(5) == 5); }
                        TEST_CASE("wrong") { REQUIRE(through_the_device(5) == 6); }
                        TEST_CASE("late") { CHECK(1 == 2); (void)hipModuleUnload(nullptr); }
                        TEST_CASE("stray") { through_the_device(5, 1); }
                        """);

        project.run("test");
        assertThat(report(project)).contains("All tests passed (1 assertion in 1 test case)");
        assertThat(project.property("case", "wrong").failure("test")).contains("5 == 6");
        assertThat(project.property("case", "late").failure("test")).contains("failed, and also reached something");
        assertThat(project.property("case", "stray").failure("test")).contains("at offset 4 of a hipMallocManaged");
    }

    @Test
    void theChecksAndTheDevicesCanBeChosen() {
        Project project = new Project(temporary, "checks", Llvm.any()).write("src/test/programs/early.hip", """
                #include <hip/hip_runtime.h>
                #include <cstdio>
                __managed__ int out;
                __global__ void early(int count) { if (threadIdx.x >= count) return; __syncthreads(); atomicAdd(&out, 1); }
                int main() {
                  int devices;
                  for (int i = 0; i < 2; i++) early<<<2, 128>>>(100);
                  if (hipDeviceSynchronize() || hipGetDeviceCount(&devices)) return 1;
                  std::printf("%d threads, %d devices", out, devices);
                }
                """);

        assertThat(project.run("test").warnings())
                .singleElement()
                .asString()
                .containsOnlyOnce("Hazard (barriers, 4 times): Kernel early(int)");
        assertThat(report(project)).contains("400 threads, 1 devices");
        assertThat(project.property("rocm.ifHazardFound", "fail").failure("test"))
                .contains("thread (100, 0, 0) never reaches");
        assertThat(project.property("rocm.testChecks", "Order")
                        .property("rocm.testDevices", 3)
                        .run("test")
                        .warnings())
                .isEmpty();
        assertThat(report(project)).contains("400 threads, 3 devices");
        assertThat(project.property("rocm.testChecks", "barrier").failure("test"))
                .contains("barriers");
        assertThat(project.property("rocm.testChecks", "none, order").failure("test"))
                .contains("has none, and also names checks");
    }
}
