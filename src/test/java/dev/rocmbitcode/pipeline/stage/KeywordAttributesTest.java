package dev.rocmbitcode.pipeline.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class KeywordAttributesTest {
    private static final String TEXT = "target/rocm-bitcode/obj/demo/gfx90a/final/libdemo_gfx90a.ll";

    @TempDir
    Path temporary;

    @Test
    void withoutItsNewAttributeAnOlderLlvmReadsTheLibrary() {
        Project project = new Project(temporary, Llvm.V22)
                .bare()
                .source("a.hip", "extern \"C\" __device__ float f(float x) { return __builtin_fabsf(x); }");
        project.build();
        assertThat(Programs.attempt(temporary, Map.of(), Llvm.V19.bin().resolve("opt"), "-S", project.library())
                        .output())
                .contains("Unknown attribute kind");

        Run run = project.configure("<stripAttributes>nocreateundeforpoison</stripAttributes><keepText>on</keepText>")
                .build();

        assertThat(run.warnings()).isEmpty();
        assertThat(Llvm.V19.run(temporary, "opt", "-S", project.library())).contains("@llvm.fabs.f32");
        assertThat(project.read(TEXT)).contains("speculatable").doesNotContain("nocreateundeforpoison");
    }

    @ParameterizedTest
    @EachLlvm
    void theyLeaveParametersResultsAndCallsButNotStringsOrNames(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .configure(
                        "<imports>noundef</imports><stripAttributes>noundef dereferenceable align convergent</stripAttributes>")
                .source("a.hip", """
                        __device__ int noundef(const int&) __asm__("noundef");
                        __device__ int f(const int& r) { asm volatile("; noundef align 4"); return noundef(r) + r; }
                        """);

        project.build();

        assertThat(project.ir().text().replace("@noundef(", "@(").replace("\"; noundef align 4\"", ""))
                .doesNotContain("noundef", "dereferenceable", "convergent", " align 4 ")
                .contains("load i32, ptr %0, align 4");
        assertThat(project.ir().body("_Z1fRKi")).contains("@noundef(ptr nonnull %0)", "\"; noundef align 4\"");
    }

    @Test
    void whatLlvmKeepsOnAnIntrinsicsParameterIsReported() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure("<stripAttributes>noalias</stripAttributes><keepText>on</keepText>")
                .source("a.hip", "__device__ void f(void* a, void* b, long n) { __builtin_memcpy(a, b, n); }");

        assertThat(project.build().text()).contains("cannot take noalias off the parameters");
        assertThat(project.read(TEXT)).contains("@llvm.memcpy").doesNotContain("noalias");
    }
}
