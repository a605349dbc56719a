package dev.rocmbitcode.verify;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
                .contains("written by LLVM 19, and jit has LLVM 18");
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
    void exportsWithNoCommonPrefixDrawAWarningOnEveryRun() {
        Project project =
                project(Llvm.any()).configure(consumer("<kind>triton</kind>")).source("b.hip", function("other", 3));

        for (int run = 0; run < 2; run++) {
            assertThat(project.run("test").warnings())
                    .singleElement()
                    .asString()
                    .contains("share no prefix ('demo_a', 'other')");
        }
    }
}
