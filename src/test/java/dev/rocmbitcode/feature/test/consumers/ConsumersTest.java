package dev.rocmbitcode.feature.test.consumers;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsumersTest {
    @TempDir
    Path temporary;

    private static String consumer(String settings) {
        return "<consumers><consumer>" + settings + "</consumer></consumers>";
    }

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm).bare().source("a.hip", function("demo_a", 1) + function("demo_b", 2));
    }

    @Test
    void aConsumerWithAnOlderLlvmFails() {
        Project project = project(Llvm.V19);

        assertThat(project.configure(consumer("<name>jit</name><llvmVersion>18.1.8</llvmVersion>"))
                        .failure("test"))
                .contains("written by LLVM 19.1.7, and jit has LLVM 18.1.8");
        assertThat(project.configure(consumer("<name>jit</name><llvmVersion>19</llvmVersion>"))
                        .run("test")
                        .text())
                .contains("Tests run: 2, Failures: 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"opt", "llvm-dis", "clang"})
    void theConsumersOwnToolMustReadTheLibraryAlsoAfterItIsReplaced(String tool) throws IOException {
        Project project = project(Llvm.V19).configure(consumer("<name>jit</name><llvmPath>theirs</llvmPath>"));
        Path link = Files.createDirectories(project.path("theirs/bin")).resolve(tool);
        Files.createSymbolicLink(link, Llvm.V22.bin().resolve(tool));
        project.run("test");

        Files.delete(link);
        Files.createSymbolicLink(link, Llvm.V15.bin().resolve(tool));

        assertThat(project.failure("test"))
                .contains("The LLVM of jit cannot read libdemo_gfx90a.bc", "Producer: 'LLVM19");
    }

    @Test
    void theAttributesThatAnOlderLlvmLacksAreNamedWhereStrippingThemIsEnough() {
        String older = consumer("<llvmPath>" + Llvm.V19.bin() + "</llvmPath>");
        Project project = project(Llvm.V22)
                .configure(older)
                .source("b.hip", "extern \"C\" __device__ int peek(const int* p) { return *p; }");

        String remedy =
                project.failure("test").replaceFirst("(?s).*Add (<stripAttributes>.*</stripAttributes>).*", "$1");

        assertThat(remedy).isEqualTo("<stripAttributes>captures</stripAttributes>");
        assertThat(project.configure(older + remedy).run("test").text()).contains("Failures: 0");
    }

    @Test
    void tritonNeedsAFileForItsCodeObjectVersion() {
        Project project = project(Llvm.any()).configure(consumer("<name>triton</name>"));

        assertThat(project.property("rocm.codeObjectVersions", "6").failure("test"))
                .contains("code object version 5, which clashes with libdemo_gfx90a_co6.bc", "Add 5 or none");
        assertThat(project.property("rocm.codeObjectVersions", "6, none")
                        .run("test")
                        .warnings())
                .isEmpty();
        assertThat(project.property("rocm.gpuTargets", "gfx11-generic").failure("test"))
                .contains("A generic target needs version 6");
    }

    @Test
    void tritonNeedsASelfContainedLibrary() {
        Project project = project(Llvm.any())
                .configure("<imports>hook</imports>" + consumer("<kind>triton</kind>"))
                .source("b.hip", "__device__ int hook(int);\n" + function("demo_c", "hook(1)"));

        assertThat(project.failure("test")).contains("self-contained", "leaves undefined: hook(int)");
    }

    @Test
    void tritonsLlvmIsOlderThanTheReleaseOfItsNumberAsTheRealOneShows() {
        Project project = new Project(temporary, Llvm.V22)
                .source("a.hip", "extern \"C\" __device__ float f(float x) { return sinf(x); }");

        for (String settings : List.of(
                "<kind>triton</kind>",
                "<kind>triton</kind><llvmVersion>22</llvmVersion>",
                "<llvmVersion>22.0.0git</llvmVersion>")) {
            assertThat(project.configure(consumer(settings)).failure("test"))
                    .contains("written by LLVM 22.1", "has LLVM 22.0.0git");
        }
        assertThat(project.configure(consumer("<kind>triton</kind><llvmVersion>23</llvmVersion>"))
                        .run("test")
                        .text())
                .contains("Failures: 0");
        String remedy = "<stripAttributes>nocreateundeforpoison</stripAttributes>";
        assertThat(project.configure(realTriton()).failure("test"))
                .contains("Failed to parse library", remedy)
                .doesNotContain("Traceback");
        assertThat(project.configure(realTriton() + remedy).run("test").text()).contains("Failures: 0");
    }

    @Test
    void tritonHasItsOwnWaveSizeAndNoDynamicSharedMemory() {
        Project project = project(Llvm.any()).property("rocm.gpuTargets", "gfx1100");
        String triton = consumer("<kind>triton</kind>");

        assertThat(project.configure(triton + "<compilerArguments><a>-mwavefrontsize64</a></compilerArguments>")
                        .failure("test"))
                .contains("libdemo_gfx1100.bc has waves of 64 lanes", "gfx1100 have 32");
        project.source(
                "b.hip",
                "extern __attribute__((shared)) int pool[];\nstatic __device__ __attribute__((noinline)) int first() { return pool[0]; }\n"
                        + function("pooled", "first()"));
        assertThat(project.configure(triton).failure("test")).contains("extern __shared__", "use one: pooled.");
        assertThat(project.configure(triton + "<excludeExports>pooled</excludeExports>")
                        .run("test")
                        .warnings())
                .isEmpty();
    }

    @Test
    void aTritonOfBeforeOctober2024NeedsVersion4() {
        Project project = project(Llvm.V19).configure(consumer("<kind>triton</kind><llvmVersion>19.1</llvmVersion>"));

        assertThat(project.failure("test")).contains("have code object version 4", "October 2024");
        assertThat(project.property("rocm.codeObjectVersions", "4").run("test").text())
                .contains("Failures: 0");
    }

    @Test
    void theRealTritonCompilesEveryExport() {
        Project project = project(Llvm.V19).configure(realTriton()).source("b.hip", """
      extern "C" __device__ void other(float* p, char c, bool b, _Float16 h, long n) { p[n] = b ? c : h; }
      extern "C" __device__ double* last(double* p) { return p + 1; }
      """);
        assertThat(project.run("test").commands()).anyMatch(command -> command.contains("trial.py gfx90a 64"));

        project.source(
                "c.hip", "extern \"C\" __device__ int zz(int x) { asm volatile(\"no_such_instruction\"); return x; }");
        assertThat(project.failure("test")).contains("cannot use libdemo_gfx90a.bc");
    }

    @Test
    void anInterpreterThatIsMissingOrHasNoTritonIsNamed() {
        Project project = project(Llvm.any());

        assertThat(project.configure(consumer("<python>venv/bin/python</python>"))
                        .failure("test"))
                .contains("venv/bin/python, is not a program");
        assertThat(project.configure(consumer("<python>python99</python>")).failure("test"))
                .contains("python99, is not on PATH");
        Path bare = project.script("bare-python", "exec " + Consumers.python("python") + " -S \"$@\"");
        assertThat(project.configure(consumer("<python>" + bare + "</python>")).failure("test"))
                .contains("bare-python has no Triton");
    }

    private static String realTriton() {
        return consumer("<python>" + Consumers.python("python") + "</python>");
    }
}
