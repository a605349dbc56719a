package dev.rocmbitcode.pipeline.stage;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class RewriteTest {
    private static final String LOOKALIKES = """
            extern "C" __device__ const char* text() { return "\\"target-cpu\\"=\\"gfx90a\\" #0 !tbaa !1"; }
            extern "C" __device__ int twice(int* p) { asm volatile("; target-cpu #0"); return *p * 2; }
            """;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void strippingChangesNothingButWhatIsStripped(Llvm llvm) {
        Project project = new Project(temporary, llvm).bare().source("a.hip", LOOKALIKES);
        project.build();
        Ir before = project.ir();

        Run run = project.configure("""
                <stripAttributes>target-cpu; target-features</stripAttributes>
                <stripMetadata>llvm.ident</stripMetadata>
                <stripModuleFlags>wchar_size, not-there</stripModuleFlags>
                <keepText>yes</keepText>""").build();

        Ir after = project.ir();
        assertThat(run.ran()).containsExactly("rewrite demo gfx90a");
        assertThat(run.warnings()).singleElement().asString().contains("wave size");
        assertThat(before.text()).contains("\"target-cpu\"=\"gfx90a\"", "!llvm.ident", "wchar_size");
        assertThat(after.text())
                .doesNotContain("\"target-cpu\"=", "\"target-features\"=", "!llvm.ident", "wchar_size", "clang version")
                .contains("c\"\\22target-cpu\\22=\\22gfx90a\\22 #0 !tbaa !1\\00\"", "\"; target-cpu #0\"", "PIC Level");
        assertThat(rest(after)).isEqualTo(rest(before));
        assertThat(project.read("target/rocm-bitcode/obj/demo/gfx90a/final/libdemo_gfx90a.ll"))
                .isEqualTo(after.text());
    }

    /** A module's distinct lines, without what the test strips and the numbers that this shifts. */
    private static Set<String> rest(Ir module) {
        return module.text()
                .lines()
                .filter(line -> !line.matches("!llvm\\.(ident|module\\.flags) .*|!\\d.*(wchar_size|clang version).*"))
                .map(line -> line.replaceAll(" \"target-(cpu|features)\"=\"[^\"]*\"|[#!]\\d+", ""))
                .collect(Collectors.toSet());
    }

    @Test
    void withoutItsProcessorAFunctionInlinesIntoAKernelForAnother() {
        Llvm llvm = Llvm.any();
        Project project = new Project(temporary, llvm)
                .configure("<stripAttributes>target-cpu, target-features</stripAttributes>")
                .source("a.hip", "extern \"C\" __device__ int twice(int x) { return x * 2; }")
                .write("k.hip", """
                        #include <hip/hip_runtime.h>
                        extern "C" __device__ int twice(int);
                        extern "C" __global__ void kernel(int* out) { *out = twice(*out) + blockDim.x; }
                        """);

        project.build();

        CodeObject.byLlvmLink(llvm, "gfx1100", project.path("k.hip"), List.of(project.library()), temporary)
                .assertInlinedInto("kernel");
    }

    @Test
    void replacementsEditEachLineAndMustMatch() {
        String replacements = """
                <replacements>
                  <replacement><pattern>ret i32 (4)1</pattern><with>ret i32 $12</with></replacement>
                  <replacement><pattern>^!llvm\\.ident.*</pattern><with/></replacement>
                  <replacement><pattern>absent</pattern><optional>%s</optional></replacement>
                </replacements>""";
        Project project = new Project(temporary, Llvm.any()).bare().source("a.hip", function("f", 41));

        project.configure(replacements.replace("%s", "ON")).build();
        assertThat(project.ir().text()).contains("ret i32 42").doesNotContain("llvm.ident");

        assertThat(project.configure(replacements.replace("%s", "OFF")).failure())
                .contains("The replacement 'absent' matches no line of demo");
        assertThat(project.results()).isEmpty();
    }

    @Test
    void aReplacementThatBreaksTheModuleShowsWhatLlvmSays() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure(
                        "<replacements><replacement><pattern>ret i32</pattern><with>ret i64</with></replacement></replacements>")
                .source("a.hip", function("f", 1));

        assertThat(project.failure()).contains("exited with status 1", "doesn't match function result type");
    }
}
