package dev.rocmbitcode.pipeline.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Manual;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The target amdgcn, and tests on other GPUs than a library is built for. */
class AnyGpuTest {
    private static final String CONSTANTS = """
            extern const __attribute__((address_space(4))) _Bool __oclc_wavefrontsize64;
            extern const __attribute__((address_space(4))) int __oclc_ISA_version;
            """;
    private static final String WHICH_GPU =
            CONSTANTS + "int which(void) { return __oclc_ISA_version * 100 + (__oclc_wavefrontsize64 ? 64 : 32); }";
    private static final String FEATURE =
            "__attribute__((target(\"dot7-insts\"))) unsigned fast(unsigned x) { return __builtin_amdgcn_udot4(x, x, 0, 0); }\n";

    @TempDir
    Path temporary;

    private Project project(Llvm llvm, String source) {
        return new Project(temporary, llvm)
                .bare()
                .property("rocm.language", "c")
                .property("rocm.gpuTargets", "amdgcn")
                .write("src/main/c/a.c", source);
    }

    private static String assembly(Project project, Llvm llvm, String gpu) {
        return new CodeObject(llvm, project.output("test/" + gpu + "_co5/k.hsaco")).assembly("run");
    }

    private static String hex(int value) {
        return "0x" + Integer.toHexString(value);
    }

    @ParameterizedTest
    @EachLlvm
    void oneFileNamesNoProcessorAndEachConsumerGetsItsOwnValues(Llvm llvm) {
        Project project = project(llvm, WHICH_GPU).write("src/test/hip/k.hip", Kernels.calling("which"));

        assertThat(project.run("test").warnings()).isEmpty();

        assertThat(project.results()).containsOnlyKeys("libdemo_amdgcn.bc", "manifest.json");
        assertThat(llvm.ir(project.output("lib/libdemo_amdgcn.bc")).text())
                .contains("@__oclc_ISA_version = external")
                .doesNotContain("target-cpu", "wavefrontsize32", "+wavefrontsize64", "code_object_version");
        assertThat(assembly(project, llvm, "gfx90a")).contains(hex(901064));
        assertThat(assembly(project, llvm, "gfx1030")).contains(hex(1030032));

        project.property("rocm.testTargets", "GFX906").run("test");
        assertThat(Kernels.codeObjects(project)).allMatch(name -> name.startsWith("gfx906"));
        assertThat(assembly(project, llvm, "gfx906")).contains(hex(900664));
    }

    static Stream<Arguments> fixedCode() {
        return Llvm.each().stream()
                .flatMap(llvm -> Stream.of(
                        Arguments.of(
                                llvm,
                                "int ok(void) { return 1; }\nint bad(void) {\n return __AMDGCN_WAVEFRONT_SIZE;\n}",
                                "bad fixes the wave size"),
                        Arguments.of(
                                llvm,
                                "int bad(void) {\n#if __AMDGCN_WAVEFRONT_SIZE__ == 64\n return 1;\n#endif\n return 2;\n}",
                                "bad fixes the wave size"),
                        Arguments.of(
                                llvm,
                                "static unsigned bad(unsigned x) {\n return __builtin_amdgcn_udot4(x, x, 0, 0);\n}\nint f(int x) { return bad(x); }",
                                "bad needs the feature dot7-insts"),
                        Arguments.of(
                                llvm,
                                "static " + FEATURE + "int f(int x) { return fast(x); }",
                                "fast needs the feature dot7-insts"),
                        Arguments.of(
                                llvm,
                                CONSTANTS + "static " + FEATURE
                                        + "int f(int x) { return __oclc_wavefrontsize64 ? fast(x) : x; }",
                                "fast needs the feature"),
                        Arguments.of(
                                llvm,
                                "__attribute__((target(\"wavefrontsize32\"))) int bad(void) { return 1; }",
                                "bad fixes the wave size"),
                        Arguments.of(
                                llvm,
                                "const int __oclc_ISA_version = 9010;\nint f(void) { return __oclc_ISA_version; }",
                                "__oclc_ISA_version is defined here")));
    }

    @ParameterizedTest
    @MethodSource("fixedCode")
    void codeForOneGpuIsAnErrorThatNamesTheFunction(Llvm llvm, String source, String message) {
        assertThat(project(llvm, source).failure()).contains(message, "<gpuTargets>");
    }

    @Test
    void aFeatureMayBeUsedBehindATestOfTheProcessor() throws IOException {
        Llvm llvm = Llvm.any();
        Project project = project(
                        llvm,
                        Manual.blocks(Path.of("docs/languages.md"), "c").get(1)
                                + "int f(void) { return sum_of_bytes(__builtin_amdgcn_workitem_id_x()); }")
                .property("rocm.testTargets", "gfx900, gfx90a")
                .write("src/test/hip/k.hip", Kernels.calling("f"));

        project.run("test");

        assertThat(assembly(project, llvm, "gfx90a")).contains("v_dot4_u32_u8");
        assertThat(assembly(project, llvm, "gfx900")).doesNotContain("v_dot4", "s_swappc");
    }

    @ParameterizedTest
    @EachLlvm
    void theWaveSizesMacroIsUndefinedAndAHelperMayTestTheProcessor(Llvm llvm) {
        Project project = project(llvm, CONSTANTS + "static " + FEATURE + """
   static int has_dot(void) { return __oclc_ISA_version == 9010; }
   int f(int x) { return has_dot() ? fast(x) : x; }
   #ifndef __AMDGCN_WAVEFRONT_SIZE__
   int g(void) { return 1; }
   #endif
   """);

        project.build();

        assertThat(llvm.visibleSymbols(project.output("lib/libdemo_amdgcn.bc"))).containsExactly("f", "g");
    }

    @Test
    void whatNeedsAProcessorIsRefused() {
        Project project = project(Llvm.any(), WHICH_GPU)
                .write("one.ll", "define i32 @one() \"target-cpu\"=\"gfx942\" { ret i32 1 }");

        assertThat(project.configure("<prebuilt>one.ll</prebuilt>").failure()).contains("one is compiled for gfx942");
        assertThat(project.configure("<compilerArguments>-mcpu=gfx90a</compilerArguments>")
                        .failure())
                .contains("the processor would be gfx90a");
        assertThat(project.configure("<compilerArguments>-mwavefrontsize64</compilerArguments>")
                        .failure())
                .contains("+wavefrontsize64");
        assertThat(project.configure("<codeObjectVersions>5</codeObjectVersions>")
                        .failure())
                .contains("cannot have version 5");
        assertThat(project.configure("<codeObjects>true</codeObjects>").failure())
                .contains("A code object needs a processor");
        assertThat(project.configure("<language>hip</language>").failure())
                .contains("HIP cannot be built for the target amdgcn");
        assertThat(project.configure("<testTargets>amdgcn</testTargets>").failure("test"))
                .contains("Name processors");
        assertThat(project.configure("<testTargets>gfx90b</testTargets>").failure("test"))
                .contains("<testTargets> has gfx90b");
    }

    @Test
    void aDependentGivesTheFileItsConstants() {
        Project any = project(Llvm.any(), WHICH_GPU).named("any");
        any.run("package");
        Project user = new Project(temporary, "user", Llvm.any())
                .bare()
                .dependsOn(any, "compile")
                .source(
                        "a.hip",
                        "extern \"C\" __device__ int which(); extern \"C\" __device__ int f() { return which(); }");

        user.build();

        assertThat(user.ir().body("f")).contains("ret i32 901064");
    }

    @Test
    void theArchiveServesEachGpuAtEitherWaveSize() {
        Llvm llvm = Llvm.V19;
        Project project = project(llvm, WHICH_GPU)
                .property("rocm.prefix", "prefix")
                .write("app.hip", "#include <hip/hip_runtime_api.h>\n" + Kernels.calling("which") + "int main() {}");
        project.run("stage");

        Map.of("-mno-wavefrontsize64", 1030032, "-mwavefrontsize64", 1030064).forEach((waves, value) -> {
            Programs.run(
                    project.path(""),
                    llvm.hipcc("gfx1030"),
                    "--offload-arch=gfx942",
                    waves,
                    "--hip-link",
                    "app.hip",
                    "prefix/lib/libdemo_bitcode.a",
                    "-o",
                    "app");
            assertThat(CodeObject.inProgram(llvm, project.path("app"), "gfx1030")
                            .assembly("run"))
                    .contains(hex(value));
            assertThat(CodeObject.inProgram(llvm, project.path("app"), "gfx942").assembly("run"))
                    .contains(hex(940264));
        });
    }

    @Test
    void tritonGivesTheFileItsConstants() {
        Project project = project(Llvm.V19, WHICH_GPU).write("use.py", """
                import triton
                import triton.language as tl
                from triton.backends.compiler import GPUTarget
                from triton.compiler import ASTSource

                import demo_triton

                @triton.jit
                def kernel(out):
                    tl.store(out, demo_triton.which())

                for gpu, lanes in ("gfx942", 64), ("gfx1100", 32):
                    options = {"extern_libs": demo_triton.extern_libs(gpu)}
                    print(triton.compile(ASTSource(kernel, {"out": "*i32"}), GPUTarget("hip", gpu, lanes), options).asm["amdgcn"])
                """);
        project.run("bindings");

        assertThat(Consumers.runPython(project.path(""), project.output("python"), "use.py")
                        .output())
                .contains(hex(940264), hex(1100032));
    }

    @Test
    void aLibraryForOneGpuIsTestedOnOthers() {
        Llvm llvm = Llvm.any();
        Project project = project(llvm, "int f(void) { return 4242; }")
                .property("rocm.gpuTargets", "gfx90a")
                .property("rocm.testTargets", "gfx908")
                .write("src/test/hip/k.hip", Kernels.calling("f"));
        assertThat(project.run("test").warnings())
                .singleElement()
                .asString()
                .contains("tested on gfx908 with its file for gfx90a");

        assertThat(project.property("rocm.testTargets", "gfx1030").failure("test"))
                .contains("waves of 32 lanes, and demo of 64");

        assertThat(project.property("rocm.stripAttributes", "target-cpu, target-features")
                        .run("test")
                        .warnings())
                .noneMatch(line -> line.contains("tested on"));
        assertThat(assembly(project, llvm, "gfx1030")).contains(hex(4242));
    }
}
