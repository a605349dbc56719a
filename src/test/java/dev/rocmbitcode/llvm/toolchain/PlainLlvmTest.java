package dev.rocmbitcode.llvm.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An LLVM without ROCm. WithoutRocmIT has the embedded one. */
class PlainLlvmTest {
    @TempDir
    Path temporary;

    /** A copy of LLVM 19 with the fewest programs that a build needs, and so without opt. */
    private Project project() {
        Path prefix = temporary.resolve("llvm");
        Programs.run(temporary, "mkdir", "-p", "llvm/bin", "llvm/lib/clang/19");
        Programs.run(
                temporary,
                "cp",
                "-L",
                Stream.of("clang", "llvm-link", "llvm-dis", "llvm-as", "llvm-readelf", "ld.lld")
                        .map(Llvm.V19::tool)
                        .toList(),
                "llvm/bin");
        Programs.run(temporary, "ln", "-s", Llvm.V19.bin().resolve("../lib/clang/19/include"), "llvm/lib/clang/19");
        Programs.run(temporary, "ln", "-s", Llvm.V19.bin().resolve("../lib/libclang-cpp.so.19.1"), "llvm/lib");
        return new Project(temporary, Llvm.V19)
                .property("rocm.path", prefix)
                .property("rocm.llvmPath", prefix)
                .property("rocm.language", "c")
                .write("src/main/c/a.c", "int g(void); int f(void) { return g(); }")
                .write("g.ll", "define i32 @g() { ret i32 4242 }")
                .configure("<prebuilt>g.ll</prebuilt>");
    }

    @Test
    void itBuildsAndTestsAllButPasses() {
        Project project = project()
                .write(
                        "src/test/c/k.c",
                        "int f(void); __attribute__((amdgpu_kernel)) void run(int* out) { *out = f(); }");

        Run run = project.run("toolchain", "test", "report");

        assertThat(run.warnings()).isEmpty();
        assertThat(run.text())
                .contains("LLVM 19", "none, so <passes> cannot be used")
                .doesNotContain("ROCm 6");
        assertThat(new CodeObject(Llvm.V19, project.output("test/gfx90a_co5/k.hsaco")).assembly("run"))
                .contains("0x1092");
        assertThat(project.manifest()
                        .getAsJsonObject("toolchain")
                        .get("rocmVersion")
                        .getAsString())
                .isEmpty();
        assertThat(project.property("rocm.passes", "default<O1>").failure()).contains("need opt");
    }

    @Test
    void whatNeedsRocmSaysSo() {
        Project project = project()
                .write("src/main/c/b.c", "float __ocml_sin_f32(float); float s(float x) { return __ocml_sin_f32(x); }");
        assertThat(project.build().warnings())
                .singleElement()
                .asString()
                .contains("has no device libraries", "__ocml_sin_f32");
        assertThat(project.property("rocm.deviceLibraries", "link").failure()).contains("<deviceLibraryPath>");

        project.property("rocm.deviceLibraryPath", Llvm.V19.deviceLibraries()).build();
        assertThat(project.ir().text()).doesNotContain("declare hidden float @__ocml_sin_f32");

        project.write("src/test/programs/p.hip", "int main() {}");
        assertThat(project.failure("test")).contains("It is HIP", "-Drocm.skipSuites=programs");
        assertThat(project.property("rocm.skipSuites", "programs").run("test").text())
                .contains("Skipped: 1");
        assertThat(project.property("rocm.language", "hip").failure()).contains("not a usable ROCm install");
    }

    @Test
    void anLlvmThatDoesNotGoWithTheMachinesRocmIsUsedWithoutAWarning() throws IOException {
        Project project = project()
                .property("rocm.path", "")
                .property("rocm.llvmPath", Llvm.V22.tool("opt").toRealPath().getParent());

        Run run = project.build();

        assertThat(run.text()).contains("LLVM 22").doesNotContain("passing over");
    }

    @Test
    void anLlvmThatIsNamedAndWrongFailsEvenIfToolchainsMayBeMissing() {
        Project project = project()
                .property("rocm.path", "")
                .property("rocm.llvmPath", temporary)
                .property("rocm.ifToolchainMissing", "skip");

        assertThat(project.failure())
                .contains("clang++ does not exist", "(from llvmPath)")
                .doesNotContain("install ROCm");
    }
}
