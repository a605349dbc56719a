package dev.rocmbitcode.feature.test.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.rocmbitcode.testing.Browser;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoverageTest {
    private static final String LIBRARY = """
            #include <hip/hip_runtime.h>
            #include "sign.h"
            extern "C" __device__ int magnitude(int x) {
              // A comment does not count.
              if (x < 0 && x > -100) {
                return -x;
              }
            #ifdef __gfx90a__
              x += sign(x) - 1;
            #endif
              return x;
            }
            extern "C" __device__ int unused(int x) {
              return x ? 1 : 2;
            }
            """;

    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm)
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .source("magnitude.hip", LIBRARY)
                .source("sign.h", """
                        template <typename T> __device__ int sign(T x) {
                          return x < 0 ? -1 : 1;  // <b>
                        }
                        """)
                .write("src/test/programs/some.hip", """
                        #include <hip/hip_runtime.h>
                        #include "sign.h"
                        extern "C" __device__ int magnitude(int);
                        __device__ int results[10];
                        __global__ void run() { results[threadIdx.x] = magnitude(int(threadIdx.x) - 3) * sign(-1.0); }
                        int main() { run<<<1, 10>>>(); return hipDeviceSynchronize(); }
                        """);
    }

    private static List<String> records(Project project, String file, String kinds) {
        return project.read("target/rocm-bitcode/coverage/" + file)
                .lines()
                .filter(line -> line.matches("(" + kinds + "):.*"))
                .map(line -> line.replace(project.path("") + "/", ""))
                .toList();
    }

    @ParameterizedTest
    @EachLlvm
    void eachLineAndBranchHasTheCountOfItsThreads(Llvm llvm) {
        Project project = project(llvm);
        project.build();
        Map<String, String> released = project.results();

        Run run = project.property("rocm.coverage", true).run("test");

        assertThat(records(project, "gfx90a.info", "SF|DA|BRDA")).containsExactly("""
                SF:src/main/hip/magnitude.hip BRDA:5,7,0,3 BRDA:5,7,1,7 BRDA:5,16,0,3 BRDA:5,16,1,0 BRDA:14,10,0,- BRDA:14,10,1,-
                DA:3,10 DA:5,10 DA:6,3 DA:7,3 DA:8,7 DA:9,7 DA:10,7 DA:11,7 DA:12,10 DA:13,0 DA:14,0 DA:15,0
                SF:src/main/hip/sign.h BRDA:2,10,0,10 BRDA:2,10,1,7 DA:1,17 DA:2,17 DA:3,17""".split("\\s", -1));
        assertThat(records(project, "gfx1030.info", "DA"))
                .contains("DA:11,7")
                .noneMatch(line -> line.startsWith("DA:9,"));
        assertThat(records(project, "lcov.info", "DA|FNDA|LF|LH"))
                .contains("DA:3,20", "DA:9,7", "FNDA:20,magnitude", "FNDA:0,unused", "LF:12", "LH:9");
        assertThat(run.text())
                .contains(
                        "Coverage: lines 12 of 15 (80.0%), branches 5 of 8 (62.5%)",
                        "No program ran 1 of the exports: unused");
        assertThat(run.warnings()).isEmpty();
        assertThat(project.results()).isEqualTo(released);
    }

    @Test
    void aMinimumFailsTheBuildAndTheReportShowsWhatIsMissed() throws IOException {
        Project project = project(Llvm.any()).property("rocm.minimumCoverage", "80 %");
        project.run("test", "report");

        JsonObject seen = Browser.ask(project.output("report.html"), temporary, """
                const texts = selector => [...document.querySelectorAll(selector)].map(cell => cell.textContent).join('|');
                return { missed: texts('.missed .text'), partial: texts('.partial td'), bold: texts('b'), idle: texts('#coverage .message') };
                """);
        assertThat(seen.entrySet().stream().map(entry -> entry.getValue().getAsString()))
                .containsExactly(
                        "extern \"C\" __device__ int unused(int x) {|  return x ? 1 : 2;|}",
                        "5|10|10|6 / 14; 6 / 0|  if (x < 0 && x > -100) {",
                        "",
                        "unused");
        assertThat(project.property("rocm.minimumCoverage", "80,1").failure("test"))
                .contains("The programs reach 12 of 15 (80.0%) lines of device code, and minimumCoverage is 80.1%.");
        assertThat(project.property("rocm.coverage", false).run("test").warnings())
                .containsExactly("WARN coverage:\nminimumCoverage is not checked, as coverage is false.");
        assertThat(project.output("coverage/lcov.info")).doesNotExist();
        assertThat(project.property("rocm.coverage", "").delete("src/test").failure("test"))
                .contains("No line of device code was measured");
    }

    @Test
    void aRunWithoutCoverageDeletesOnlyTheFilesThatThePluginWrote() {
        Project project = project(Llvm.any()).property("rocm.coverage", true);
        project.run("test");
        project.write("target/rocm-bitcode/coverage/gfx942.info", "from another tool")
                .write("target/rocm-bitcode/coverage/lcov.info", "merged by the user");

        project.property("rocm.coverage", false).run("test");

        assertThat(project.output("coverage").toFile().list()).containsExactlyInAnyOrder("gfx942.info", "lcov.info");
    }

    @ParameterizedTest
    @CsvSource({"0.8, such as 80%", "1, such as 100%", "101, from 0% to 100%", "most, from 0% to 100%"})
    void aMinimumThatIsUnclearIsRefused(String minimum, String remedy) {
        assertThatThrownBy(() -> CoverageGoal.read(null, minimum)).hasMessageContainingAll("minimumCoverage", remedy);
    }
}
