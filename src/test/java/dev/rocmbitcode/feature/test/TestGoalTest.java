package dev.rocmbitcode.feature.test;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static dev.rocmbitcode.testing.Kernels.calling;
import static dev.rocmbitcode.testing.Kernels.codeObjects;
import static dev.rocmbitcode.testing.Kernels.kernel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class TestGoalTest {
    private static final String KERNELS_REPORT = "target/surefire-reports/TEST-rocm-bitcode.demo.kernels.xml";

    @TempDir
    Path temporary;

    private Project project() {
        return new Project(temporary, Llvm.any())
                .bare()
                .property("rocm.codeObjectVersions", "5")
                .source("a.hip", function("answer", 1));
    }

    @ParameterizedTest
    @EachLlvm
    void withNoKernelTheBackEndStillNamesAnExportThatTheGpuCannotRun(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx90a, gfx1030, gfx803")
                .source("a.hip", function("first", 1) + function("last", 2) + """
                        __device__ int dot(int, int, int, bool) __asm("llvm.amdgcn.sdot4");
                        __device__ int packed(int x) { return dot(x, x, x, false); }
                        #ifndef __gfx803__
                        __device__ void matrix() { asm volatile("v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]"); }
                        #endif
                        """);

        assertThat(project.failure("test"))
                .contains("2 of 3 tests failed")
                .contains("gfx1030 rejects the export 'matrix()'", "instruction not supported")
                .contains("gfx803 rejects the export 'packed(int)'", "Cannot select")
                .doesNotContain("Stack dump", "libdemo_gfx90a");
    }

    @Test
    void onlyWhatChangedRunsAgainAndAnotherCheckoutTakesItFromTheCache() {
        Project project = project()
                .write("src/test/hip/value.h", "#define VALUE 1")
                .write("src/test/hip/one.hip", calling("answer"))
                .write("src/test/hip/two.hip", include("value.h") + kernel("two", "VALUE"));
        project.run("build", "test");

        assertThat(project.run("test").ran()).isEmpty();
        assertThat(project.write("src/test/hip/value.h", "#define VALUE 2")
                        .run("test")
                        .ran())
                .containsExactlyInAnyOrder("compile two.hip gfx90a", "test two.hip gfx90a v5");
        assertThat(project.source("a.hip", function("answer", 0x4321))
                        .run("test")
                        .ran("compile"))
                .containsExactly("compile a.hip gfx90a");
        Path one = project.output("test/gfx90a_co5/one.hsaco");
        assertThat(new CodeObject(Llvm.any(), one).assembly("run")).contains("0x4321");

        Project other = new Project(temporary, "other", Llvm.any()).bare().property("rocm.codeObjectVersions", "5");
        Programs.run(other.path(""), "cp", "-R", project.path("src"), ".");
        assertThat(other.run("test").ran()).isEmpty();
        assertThat(other.output("test/gfx90a_co5/one.hsaco")).hasSameBinaryContentAs(one);

        project.delete("src/test").run("test");
        assertThat(project.output("test")).doesNotExist();
        assertThat(project.output("obj/test.kernels")).doesNotExist();
        assertThat(project.path(KERNELS_REPORT)).doesNotExist();
    }

    @Test
    void aTierIncludesThoseBeforeItAndALowerOneLosesNoWork() {
        Project project = project().property("rocm.cache", "off");
        List.of("quick/a", "b", "comprehensive/c", "math/full/d")
                .forEach(name -> project.write("src/test/hip/" + name + ".hip", calling("answer")));

        Run first = project.run("test");
        assertThat(first.text()).contains("Tests run: 5, Failures: 0, Skipped: 2");
        assertThat(first.ran("precompile")).hasSize(1);
        assertThat(codeObjects(project)).containsExactlyInAnyOrder("gfx90a_co5/quick/a.hsaco", "gfx90a_co5/b.hsaco");
        assertThat(project.define("rocm.testTier", "FULL").run("test").ran("test"))
                .hasSize(2);
        project.define("rocm.testTier", "quick").run("test");
        assertThat(codeObjects(project)).containsExactly("gfx90a_co5/quick/a.hsaco");
        assertThat(project.define("rocm.testTier", "full").run("test").ran()).isEmpty();
        assertThat(codeObjects(project)).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"skipTests", "maven.test.skip", "rocm.skipTests"})
    void skippedTestsNeedNoToolchain(String property) {
        Project project =
                project().property("rocm.path", temporary.resolve("absent")).define(property, "true");

        assertThat(project.run("test").text()).contains("Tests are skipped.");
        assertThat(project.path("target")).doesNotExist();
    }

    @Test
    void reportsAreSurefireXmlWhateverTheCompilerPrints() throws Exception {
        Project project = project()
                .define("maven.test.failure.ignore", "true")
                .write("target/surefire-reports/TEST-JavaTest.xml", "<testsuite/>")
                .write("src/test/hip/good.hip", calling("answer"))
                .write("src/test/hip/full/slow.hip", calling("answer"))
                .write("src/test/hip/a&<b>\u0001.hip", "#error ]]></failure>\n");

        assertThat(project.run("test").text()).contains("1 of 4 tests failed");

        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(project.path(KERNELS_REPORT).toFile())
                .getDocumentElement();
        assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
                .containsExactly("3", "1", "0", "1");
        Element failure = (Element) suite.getElementsByTagName("failure").item(0);
        assertThat(((Element) failure.getParentNode()).getAttribute("name")).isEqualTo("a&<b>.hip gfx90a v5");
        assertThat(failure.getTextContent()).contains("]]></failure>");
        assertThat(suite.getTextContent()).containsPattern("run: [1-9]\\d* VGPRs");
        assertThat(project.path("target/surefire-reports/TEST-JavaTest.xml")).exists();
    }

    @ParameterizedTest
    @EachLlvm
    void aBudgetThatIsExceededFailsAndANewOneCompilesNothing(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.codeObjectVersions", "5")
                .source("a.hip", """
                        __device__ int spill(int x) { volatile int a[100]; a[x] = x; return a[x + 1]; }
                        extern "C" __device__ int wide() { asm volatile("" ::: "v99", "s70"); return 1; }
                        """)
                .write("src/test/hip/k.hip", """
                        __device__ int spill(int);
                        extern "C" __device__ int wide();
                        __attribute__((global)) void tile(int* out) {
                          __attribute__((shared)) volatile int shared[512];
                          shared[*out] = wide();
                          *out = spill(shared[1]);
                        }
                        """);
        String budget = "<budgets><budget>%s</budget></budgets>";

        assertThat(project.configure(budget.formatted(
                                "<vgprs>64</vgprs><sgprs>64</sgprs><scratch>0</scratch><lds>1 KiB</lds>"))
                        .failure("test"))
                .contains("'tile(int*)' uses 2048 bytes of LDS, and its budget is 1024")
                .containsPattern("'tile\\(int\\*\\)' uses 10\\d VGPRs, and its budget is 64")
                .containsPattern("'tile\\(int\\*\\)' uses 4\\d\\d bytes of scratch")
                .containsPattern("'wide' uses 7\\d SGPRs")
                .containsPattern("'spill\\(int\\)' uses 4\\d\\d bytes of scratch");
        assertThat(project.configure(budget.formatted("<symbols>tile</symbols><lds>2048</lds>"))
                        .run("test")
                        .ran())
                .isEmpty();
        project.configure(budget.formatted("<gpuTargets>gfx1030</gpuTargets><vgprs>1</vgprs>"))
                .run("test");
        assertThat(project.configure(budget.formatted("<symbols>tiel</symbols><lds>0</lds>"))
                        .failure("test"))
                .contains("'tiel' matches no test kernel", "Did you mean 'tile'?");
    }

    @Test
    void recursionExceedsAnyScratchBudget() {
        Project project = project()
                .configure("<budgets><budget><scratch>1 MB</scratch></budget></budgets>")
                .source("a.hip", "__device__ int deep(int x) { return x < 2 ? x : deep(x - 1) * deep(x - 2) + 3; }")
                .write("src/test/hip/k.hip", "__device__ int deep(int);\n" + kernel("run", "deep(*out)"));

        assertThat(project.failure("test")).contains("'run' uses a stack of unknown size");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <testTier>quik</testTier>                                      | Did you mean 'quick'?
            <testSourceDirectory>absent</testSourceDirectory>              | absent, does not exist
            <budgets><budget><symbols>a</symbols></budget></budgets>       | limits nothing
            <budgets><budget><vgprs>many</vgprs></budget></budgets>        | budget/vgprs is 'many'
            <consumers><consumer><name>jit</name></consumer></consumers>   | nothing to check for the consumer 'jit'
            <consumers><consumer><kind>trition</kind></consumer></consumers> | Did you mean 'triton'?
            <consumers><consumer><llvmVersion>new</llvmVersion></consumer></consumers> | a version such as 19
            <consumers><consumer><llvmPath>src</llvmPath></consumer></consumers> | holds no opt, llvm-dis or clang
            <apiBaseline>old.json</apiBaseline>                            | old.json does not exist
            """)
    void aBadSettingIsRefusedBeforeAnythingRuns(String configuration, String message) {
        Run run = project().configure(configuration).attempt("test");

        assertThat(run.failure()).contains(message);
        assertThat(run.ran()).isEmpty();
    }
}
