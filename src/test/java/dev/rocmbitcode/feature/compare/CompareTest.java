package dev.rocmbitcode.feature.compare;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class CompareTest {
    private static final String PAGE = "target/rocm-bitcode/compare.md";

    private static final String RELEASE = function("same", 1) + function("gone", 2) + """
            extern "C" __device__ int widened(int x) { return x; }
            __device__ int overloaded(int x) { return x; }
            extern "C" __device__ int spills(int i) { volatile int a[4]; a[i] = i; return a[i / 2]; }
            extern "C" __device__ int shares(int i) { __attribute__((shared)) volatile int s[64]; return s[i]; }
            extern "C" __device__ void hungry() { asm volatile("" ::: "v31"); }
            static __device__ __attribute__((noinline)) int helper(int x) { asm volatile("s_nop 0"); return x; }
            extern "C" __device__ int calls(int x) { return helper(x) + 1; }
            """;

    @TempDir
    Path temporary;

    /** Packages a project, and makes that jar its baseline. */
    private static Project released(Project project) throws IOException {
        project.run("package");
        Files.copy(project.path("target/demo-1.jar"), project.path("old.jar"));
        return project.define("rocm.baseline", "old.jar");
    }

    private Project project(String source) {
        return new Project(temporary, Llvm.any()).bare().source("a.hip", source);
    }

    @ParameterizedTest
    @EachLlvm
    void itNamesWhatChangedOnEachGpuAndNothingElse(Llvm llvm) throws IOException {
        Project project = released(new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .source("a.hip", RELEASE));

        project.source(
                        "a.hip",
                        RELEASE.replace("gone", "fresh")
                                .replace("widened(int", "widened(long")
                                .replace("overloaded(int", "overloaded(float")
                                .replace("a[4]", "a[64]")
                                .replace("s[64]", "s[256]")
                                .replace("v31", "v119"))
                .run("compare");

        assertThat(project.read(PAGE))
                .startsWith(
                        "## Compared with `old.jar`\n\n1 export added, 1 export removed, 2 exports changed, 2 GPUs with other costs.")
                .contains(
                        "| `gone` | removed | `i32 ()` |  | all files |",
                        "| `fresh` | added |  | `i32 ()` | all files |",
                        "| `widened` | changed | `i32 (i32)` | `i32 (i64)` |",
                        "| `overloaded(int)` | changed | `overloaded(int)` | `overloaded(float)` |")
                .containsPattern("\\| `spills` \\|.*\\| \\d\\d → 2[5-9]\\d \\(")
                .containsPattern("\\| `shares` \\|.*\\| 256 → 1,024 \\(\\+300.0%\\) \\|")
                .containsPattern("on `gfx90a`[^#]*`hungry` \\|.* 32 → 120 \\(\\+275.0%\\) .*\\| 8 → 4 \\|\n")
                .containsPattern("on `gfx1030`[^#]*`hungry` \\|.* 32 → 120 \\(\\+275.0%\\) .*\\| 16 → 8 \\|\n")
                .doesNotContain("`same`", "`calls`", "Not compared", "Layout");
    }

    @Test
    void growthBeyondTheLimitFailsAlsoInAFunctionThatIsNotExported() throws IOException {
        Project project = released(project(RELEASE)).define("rocm.maximumGrowth", "0");
        assertThat(project.run("compare").ran("generate")).isEmpty();
        assertThat(project.read(PAGE))
                .isEqualTo("## Compared with `old.jar`\n\nNo export, layout or cost has changed.\n");

        project.source("a.hip", RELEASE + function("added", 3)).run("compare");

        project.source("a.hip", RELEASE.replace("v31", "v39"));
        project.define("rocm.maximumGrowth", "25 %").run("compare");
        assertThat(project.define("rocm.maximumGrowth", "24,9%").failure("compare"))
                .contains("maximumGrowth is 24.9%", "`hungry`: VGPRs 32 → 40 (+25.0%)");
        assertThat(project.read(PAGE)).contains("### Beyond the limit on growth");

        project.source("a.hip", RELEASE.replace("s_nop 0", "s_nop 0\\n".repeat(100)));
        assertThat(project.failure("compare"))
                .contains("all code in common: Code")
                .doesNotContain("`calls`");

        project.source("a.hip", RELEASE.replace("s_nop 0", "no_such_instruction"));
        assertThat(project.failure("compare"))
                .contains("Not measured, so it may have grown", "the library cannot be measured");
        assertThat(project.define("rocm.maximumGrowth", "0.05").failure("compare"))
                .contains("with its % sign");
        assertThat(project.path(PAGE)).doesNotExist();
    }

    @Test
    void aFileForAllGpusIsMeasuredWhateverItsLinkage() throws IOException {
        Project project = new Project(temporary, Llvm.any())
                .configure("<language>c</language><exportLinkage>linkonce_odr</exportLinkage>")
                .property("rocm.gpuTargets", "amdgcn")
                .write("src/main/c/a.c", "int f(int x) { return x; }");
        released(project)
                .write("src/main/c/a.c", "int f(int x) { return 1000 / x; }")
                .run("compare");

        assertThat(project.read(PAGE))
                .containsPattern("on `gfx90a`[^#]*`f` \\| \\d+ → \\d+ \\(\\+")
                .containsPattern("on `gfx1030`[^#]*`f` \\| \\d+ → \\d+ \\(\\+");
    }

    @Test
    void whatABaselineLacksIsLeftOutAndSaid() throws IOException {
        Project old = new Project(temporary, "old", Llvm.any())
                .bare()
                .property("rocm.gpuTargets", "gfx90a, gfx908")
                .source("a.hip", RELEASE);
        old.build();
        Project project = project(RELEASE.replace("v31", "v39"))
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .define("rocm.baseline", "../old/target/rocm-bitcode");

        assertThat(project.run("compare").warnings())
                .singleElement()
                .asString()
                .contains("The layouts of structures: the baseline holds none");
        assertThat(project.read(PAGE))
                .contains(
                        "`demo` is new for `gfx1030`",
                        "`demo` is no longer built for `gfx908`",
                        "32 → 40",
                        "### Not compared");

        old.write("target/rocm-bitcode/lib/libdemo_gfx90a.bc", "damaged");
        project.run("compare");
        assertThat(project.read(PAGE))
                .contains("is not the file that its manifest describes")
                .doesNotContain("→");
        assertThat(project.define("rocm.maximumGrowth", "50%").failure("compare"))
                .contains("Not measured");

        assertThat(project.define("rocm.baseline", "target/rocm-bitcode").failure("compare"))
                .contains("own output folder");
        assertThat(project.define("rocm.baseline", "1.jar").failure("compare"))
                .contains("1.jar does not exist", "Set <baseline> to");
        assertThat(project.define("rocm.baseline", "").failure("compare")).contains("-Drocm.baseline=RELEASE");
    }

    @Test
    void aBundleOfTheFirstReleaseIsComparedWithoutLayouts() {
        Project project = new Project(temporary, Llvm.V19)
                .named("released")
                .bare()
                .source("a.hip", function("other", 1))
                .define(
                        "rocm.baseline",
                        Path.of("src/test/resources/bundle-format-1/released-1.jar")
                                .toAbsolutePath());

        project.run("compare");

        assertThat(project.read(PAGE))
                .contains("| `other` | added |", "| removed |", "The layouts of structures: the baseline holds none")
                .doesNotContain("Code and registers");
    }

    @Test
    void namesStayText() {
        assertThat(Markdown.table(List.of("Export"), List.of(List.of(Markdown.code("operator|(`a`,\n <b>)")))))
                .endsWith("| `` operator\\|(`a`, <b>) `` |\n");
    }
}
