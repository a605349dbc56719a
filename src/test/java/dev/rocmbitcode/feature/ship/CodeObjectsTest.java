package dev.rocmbitcode.feature.ship;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class CodeObjectsTest {
    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm)
                .bare()
                .property("rocm.codeObjects", "ON")
                .property("rocm.exports", "f")
                .property("rocm.gpuTargets", "gfx90a:xnack+, cdna2=gfx90a:xnack-, gfx1030")
                .source(
                        "a.hip",
                        "extern \"C\" __device__ float __ocml_sqrt_f32(float);\n" + function("f", 0x4242)
                                + Kernels.kernel("run", "f() + (int) __ocml_sqrt_f32(*out)"));
    }

    @ParameterizedTest
    @EachLlvm
    void eachFullTargetIdGetsACompleteCodeObject(Llvm llvm) {
        Project project = project(llvm).property("rocm.deviceLibraries", "external");
        project.run("stage");

        assertThat(project.output("hsaco").toFile().list())
                .containsExactlyInAnyOrder(
                        "demo_gfx90a_xnack-on.hsaco", "demo_gfx90a_xnack-off.hsaco", "demo_gfx1030.hsaco");
        CodeObject object = new CodeObject(llvm, project.path("target/stage/lib/demo_gfx90a_xnack-on.hsaco"));
        assertThat(object.notes()).contains("amdhsa--gfx90a:xnack+", "run.kd");
        assertThat(llvm.run(temporary, "llvm-readelf", "-h", object.file())).containsPattern("ABI Version: +3");
        assertThat(object.undefinedSymbols()).isEmpty();
        assertThat(object.assembly("run")).contains("0x4242", "v_sqrt").doesNotContain("s_swappc");

        project.property("rocm.codeObjects", "OFF").build();
        assertThat(project.output("hsaco")).doesNotExist();
    }

    @Test
    void aLibraryWithNoKernelOrWithImportsIsRefused() {
        Project project = project(Llvm.any()).property("rocm.imports", "hook");

        assertThat(project.source("a.hip", function("f", 1)).failure())
                .contains("has no kernel to make a code object of");
        assertThat(project.source("b.hip", Kernels.calling("hook")).failure())
                .contains("undefined", "hook", "A code object must be complete");
    }

    @Test
    void theJavaClassPicksOneAndHasWhatHipRtcNeeds() {
        Project project = project(Llvm.any())
                .write("src/main/include/demo/api.h", "// é\n")
                .configure("<publicDefines><d>TEXT=\"@CLASS@\\n\"</d></publicDefines>");
        project.run("embed");
        project.write("Main.java", """
        import test.DemoBitcode;
        class Main {
          public static void main(String[] none) {
            System.out.println(DemoBitcode.findCodeObject("gfx90a:sramecc+:xnack-") + " " + DemoBitcode.findCodeObject("gfx90a"));
            System.out.println(DemoBitcode.loadCodeObject("gfx1030").length);
            System.out.println(DemoBitcode.headers().equals(java.util.Map.of("demo/api.h", "// \\u00e9\\n")));
            System.out.println(DemoBitcode.defines("gfx1030", 5) + " " + DemoBitcode.manifest().contains("libdemo_gfx1030.bc"));
                        try {
                            DemoBitcode.load("gfx1030", 4);
                        } catch (IllegalArgumentException refused) {
                            System.out.println(refused.getMessage().replaceAll(".*, ", ""));
                        }
          }
        }
        """);
        Path bin = Path.of(System.getProperty("java.home"), "bin");
        Programs.run(
                project.path(""),
                bin.resolve("javac"),
                "--release",
                "9",
                "-Xlint:all",
                "-Werror",
                "-d",
                "target/classes",
                "Main.java",
                "target/generated-sources/rocm-bitcode/test/DemoBitcode.java");

        assertThat(Programs.run(project.path(""), bin.resolve("java"), "-cp", "target/classes", "Main")
                        .lines())
                .containsExactly(
                        "Optional[demo_gfx90a_xnack-off.hsaco] Optional.empty",
                        String.valueOf(project.output("hsaco/demo_gfx1030.hsaco")
                                .toFile()
                                .length()),
                        "true",
                        "[TEXT=\"@CLASS@\\n\"] true",
                        "gfx1030 (version none). Add the version to rocm.codeObjectVersions.");
    }
}
