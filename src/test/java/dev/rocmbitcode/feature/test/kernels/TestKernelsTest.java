package dev.rocmbitcode.feature.test.kernels;

import static dev.rocmbitcode.testing.Hip.function;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class TestKernelsTest {
    @TempDir
    Path temporary;

    private static CodeObject codeObject(Project project, Llvm llvm, String name) {
        return new CodeObject(llvm, project.output("test/" + name + ".hsaco"));
    }

    private static int version(CodeObject object) throws IOException {
        return Files.readAllBytes(object.file())[8] + 2;
    }

    @ParameterizedTest
    @EachLlvm
    void theExamplePasses(Llvm llvm) throws IOException {
        Project project = new Project(temporary, llvm)
                .property("rocm.gpuTargets", "gfx90a:xnack-")
                .configure("<exports>wave_*</exports>");
        Programs.run(project.path(""), "cp", "-R", Path.of("examples/wave/src").toAbsolutePath(), ".");
        // ExamplesIT runs the programs, and CpuRunnerTest runs others on each LLVM.
        project.delete("src/test/programs");

        Run run = project.run("test");

        assertThat(run.warnings()).isEmpty();
        assertThat(codeObjects(project)).hasSize(llvm.major() < 19 ? 2 : 4);
        for (String name : List.of("classify", "statistics")) {
            CodeObject object = codeObject(project, llvm, "gfx90a_xnack-off_co5/" + name);
            assertThat(object.undefinedSymbols()).isEmpty();
            assertThat(object.notes()).contains("amdhsa--gfx90a:xnack-'", name + ".kd", "hidden_group_size_x");
            assertThat(version(object)).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @EachLlvm
    void eachIdAndVersionGetsACodeObjectFromACompileForTheFullId(Llvm llvm) throws IOException {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx90a:xnack-:sramecc+, cdna2=gfx90a:xnack+, gfx90a:xnack+")
                .property("rocm.codeObjectVersions", "4, none")
                .source("a.hip", function("answer", 0x1234))
                .write("src/test/hip/k.hip", calling("answer"));

        Run run = project.run("test");

        assertThat(run.ran("compile k.hip"))
                .containsExactlyInAnyOrder(
                        "compile k.hip gfx90a:sramecc+:xnack-",
                        "compile k.hip gfx90a:sramecc+:xnack- v4",
                        "compile k.hip gfx90a:xnack+",
                        "compile k.hip gfx90a:xnack+ v4");
        List<Integer> versions = llvm.major() < 19 ? List.of(4, 5) : List.of(4, 5, 6);
        assertThat(codeObjects(project)).hasSize(2 * versions.size());
        for (int version : versions) {
            CodeObject both = codeObject(project, llvm, "gfx90a_sramecc-on_xnack-off_co" + version + "/k");
            assertThat(both.notes()).contains("--gfx90a:sramecc+:xnack-'");
            assertThat(both.assembly("run")).contains("0x1234");
            assertThat(version(both)).isEqualTo(version);
            assertThat(codeObject(project, llvm, "gfx90a_xnack-on_co" + version + "/k")
                            .notes())
                    .contains("--gfx90a:xnack+'");
        }
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void genericTargetsAndMarkedVersionsAreTested(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx11-generic")
                .property("rocm.codeObjectVersions", "6, none")
                .source("a.hip", function("answer", 1))
                .write("src/test/hip/k.hip", calling("answer"));

        project.run("test");

        assertThat(codeObjects(project))
                .containsExactlyInAnyOrder("gfx11-generic_co6/k.hsaco", "gfx11-generic_co6_none/k.hsaco");
        assertThat(codeObject(project, llvm, "gfx11-generic_co6/k").notes()).contains("amdhsa--gfx11-generic");
    }

    @ParameterizedTest
    @EachLlvm
    void theKernelSuppliesImportsAndDeviceLibraries(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx1030")
                .configure("""
                        <imports>hook</imports><deviceLibraries>external</deviceLibraries>
                        <compilerArguments><arg>-mwavefrontsize64</arg></compilerArguments>""")
                .source("a.hip", """
                        extern "C" __device__ float __ocml_log2_f32(float);
                        extern "C" __device__ unsigned long __ockl_get_local_size(unsigned);
                        extern "C" __device__ int hook();
                        extern "C" __device__ int answer() { return __ocml_log2_f32(__ockl_get_local_size(0)) + hook(); }
                        """)
                .write("src/test/hip/good.hip", calling("answer") + function("hook", 7))
                .write("src/test/hip/bad.hip", calling("answer"));

        assertThat(project.failure("test"))
                .contains("bad.hip gfx1030 v5", "symbol: hook", "<imports>")
                .doesNotContain("good.hip", "__ocml", "libdemo");

        CodeObject good = codeObject(project, llvm, "gfx1030_co5/good");
        assertThat(good.undefinedSymbols()).isEmpty();
        assertThat(good.assembly("run")).contains("v_log_f32");
        assertThat(good.notes()).contains(".wavefront_size: 64");
    }

    @ParameterizedTest
    @EachLlvm
    void aCodeObjectForAnotherIdFails(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .configure("""
                        <codeObjectVersions>5</codeObjectVersions>
                        <compilerArguments>
                          <arg>-Xclang</arg><arg>-target-feature</arg><arg>-Xclang</arg><arg>+xnack</arg>
                        </compilerArguments>""")
                .source("a.hip", function("answer", 1))
                .write("src/test/hip/k.hip", calling("answer"));

        assertThat(project.failure("test")).contains("k.hip gfx90a v5", "is for gfx90a:xnack+, not gfx90a.", "209");
        assertThat(codeObjects(project)).isEmpty();
    }

    @Test
    void aLibraryMarkedWithAnotherVersionFails() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure("""
                        <codeObjectVersions>5</codeObjectVersions>
                        <replacements><replacement><pattern>version", i32 500</pattern><with>version", i32 400</with></replacement></replacements>""")
                .source("a.hip", function("answer", 1))
                .write("src/test/hip/k.hip", calling("answer"));

        assertThat(project.failure("test")).contains("k.hip gfx90a v5", "code_object_version", "conflicting values");
    }

    @Test
    void eachFaultIsNamedAndNoneStopsTheOthersOrIsForgotten() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure("<exports>answer</exports><codeObjectVersions>5</codeObjectVersions>")
                .source("a.hip", function("answer", 1) + function("secret", 2))
                .write("src/test/hip/good.hip", calling("answer"))
                .write("src/test/hip/broken.hip", kernel("run", "undeclared"))
                .write("src/test/hip/hidden.hip", calling("secret"))
                .write("src/test/hip/idle.hip", function("helper", 1))
                .write(
                        "src/test/hip/wrong.hip",
                        "extern \"C\" __device__ float answer(int);\n" + kernel("run", "answer(1)"));

        String failure = project.failure("test");

        assertThat(failure)
                .contains(
                        "4 of 6 tests failed",
                        "undeclared identifier 'undeclared'",
                        "symbol: secret",
                        "defines no kernel")
                .contains(
                        "answer",
                        "the kernel declares it as the function float (i32)",
                        "demo defines it as the function i32 ()");
        assertThat(codeObjects(project)).containsExactly("gfx90a_co5/good.hsaco");
        assertThat(project.output("lib/libdemo_gfx90a_co5.bc")).exists();
        assertThat(project.failure("test")).contains("4 of 6 tests failed");
    }

    @Test
    void aKernelLinksTheLibrariesThatItNeeds() {
        Llvm llvm = Llvm.any();
        Project project = new Project(temporary, llvm)
                .bare()
                .configure("""
                        <codeObjectVersions>5</codeObjectVersions>
                        <libraries>
                          <library><name>base</name><includes><include>base.hip</include></includes>
                            <gpuTargets>gfx90a, gfx1030</gpuTargets></library>
                          <library><name>top</name><includes><include>top.hip</include></includes><imports>low</imports>
                            <defines><define>STEP=1</define></defines></library>
                          <library><name>twin</name><includes><include>top.hip</include></includes><imports>low</imports>
                            <defines><define>STEP=2</define></defines></library>
                        </libraries>""")
                .source("base.hip", function("low", 0x1230))
                .source("top.hip", "extern \"C\" __device__ int low();\n" + function("high", "low() + STEP"))
                .write("src/test/hip/common.hip", calling("low"))
                .write("src/test/hip/twin/k.hip", calling("high") + "static_assert(STEP == 2);")
                .write("src/test/hip/which.hip", calling("high"));

        assertThat(project.failure("test"))
                .contains("1 of", "which.hip gfx90a v5", "'high' is exported by top and by twin");

        assertThat(codeObjects(project))
                .containsExactlyInAnyOrder(
                        "gfx90a_co5/common.hsaco", "gfx1030_co5/common.hsaco", "gfx90a_co5/twin/k.hsaco");
        assertThat(codeObject(project, llvm, "gfx90a_co5/twin/k").assembly("run"))
                .contains("0x1232");
        assertThat(project.read("target/surefire-reports/TEST-rocm-bitcode.demo.kernels.xml"))
                .contains("<skipped message=\"It calls top, which is not built for gfx1030 v5.\"");
    }

    @Test
    void aKernelThatNoTargetCanLinkFails() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure("""
                        <codeObjectVersions>5</codeObjectVersions>
                        <libraries>
                          <library><name>a</name><includes><include>a.hip</include></includes><imports>b</imports></library>
                          <library><name>b</name><includes><include>b.hip</include></includes><gpuTargets>gfx1030</gpuTargets></library>
                        </libraries>""")
                .source("a.hip", "extern \"C\" __device__ int b();\n" + function("a", "b()"))
                .source("b.hip", function("b", 1))
                .write("src/test/hip/k.hip", calling("a"));

        assertThat(project.failure("test")).contains("k.hip", "no target and version in common");
    }

    @Test
    void aLibraryThatKeepsItsFeaturesIsTestedWithItsOwnIdOnly() {
        Llvm llvm = Llvm.any();
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx90a:xnack+, gfx90a:xnack-")
                .configure("<keepTargetFeatures>on</keepTargetFeatures><codeObjectVersions>5</codeObjectVersions>")
                .source("a.hip", function("answer", "0x1230 + __amdgcn_feature_xnack__"))
                .write("src/test/hip/k.hip", calling("answer"));

        project.run("test");

        assertThat(codeObject(project, llvm, "gfx90a_xnack-on_co5/k").assembly("run"))
                .contains("0x1231");
        assertThat(codeObject(project, llvm, "gfx90a_xnack-off_co5/k").assembly("run"))
                .contains("0x1230");
    }

    @Test
    void aKernelAndALibraryWithDifferentWaveSizesFail() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .property("rocm.gpuTargets", "gfx1030")
                .configure("""
                        <libraries>
                          <library><name>narrow</name><includes><include>a.hip</include></includes></library>
                          <library><name>wide</name><includes><include>b.hip</include></includes>
                            <compilerArguments><arg>-mwavefrontsize64</arg></compilerArguments></library>
                        </libraries>""")
                .source("a.hip", function("a", 1))
                .source("b.hip", function("b", 2))
                .write("src/test/hip/k.hip", calling("b"));

        assertThat(project.failure("test")).contains("waves of 32 lanes, and wide of 64");
    }

    @Test
    void aToolchainWithoutALinkerSaysWhatToInstall() {
        Project project = new Project(temporary, Llvm.V19)
                .bare()
                .property("rocm.cache", "off")
                .property("rocm.llvmPath", "llvm/bin")
                .source("a.hip", function("answer", 1));
        for (String tool : List.of("clang++", "opt", "llvm-link")) {
            project.script("llvm/bin/" + tool, "exec '" + Llvm.V19.bin().resolve(tool) + "' \"$@\"");
        }

        assertThat(project.run("test").text()).contains("Tests run: 1, Failures: 0");
        assertThat(project.write("src/test/hip/k.hip", calling("answer")).failure("test"))
                .contains("need ld.lld", "lld-19");
    }

    @Test
    void aKernelThatDeclaresALibrarysVariableWithAnotherTypeFails() {
        Project project = new Project(temporary, Llvm.any())
                .source("a.hip", "__device__ int counter = 1;\n")
                .write("src/test/hip/wide.hip", """
                        extern __device__ double counter;
                        extern "C" __attribute__((global)) void run(double* out) { *out = counter; }
                        """);

        assertThat(project.failure("test"))
                .contains(
                        "wide.hip gfx90a v5",
                        "counter",
                        "the kernel declares it as the __device__ variable double",
                        "demo defines it as the __device__ variable i32");
    }
}
