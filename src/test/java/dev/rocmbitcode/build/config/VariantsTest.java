package dev.rocmbitcode.build.config;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariantsTest {
    private static final String USES_THE_ABI = """
            #include <hip/hip_runtime.h>
            extern "C" __device__ float f(float x) { return sinf(x) * expf(x) + blockDim.x * gridDim.y; }
            extern "C" __device__ void say(int x) { printf("%d", x); }
            """;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void sharedWorkGivesTheCodeOfAPlainBuildOfEachVersion(Llvm llvm) {
        List<String> versions = llvm.major() < 19 ? List.of("4", "5") : List.of("4", "5", "6");
        Project project = new Project(temporary, llvm)
                .property("rocm.gpuTargets", "cdna2=gfx90a")
                .property("rocm.codeObjectVersions", String.join(";", versions) + ";none")
                .source("a.hip", USES_THE_ABI);

        Run run = project.build();

        assertThat(run.ran("compile")).containsExactlyInAnyOrder("compile a.hip gfx90a", "compile a.hip gfx90a v4");
        assertThat(run.commands())
                .filteredOn(command -> command.contains("-x ir"))
                .hasSize(2);
        Ir none = project.ir();
        assertThat(none.text()).doesNotContain("code_object_version");
        for (String version : versions) {
            Path file = project.output("lib/libdemo_gfx90a_co" + version + ".bc");
            Ir ours = llvm.ir(file);
            Ir plain = plain(project, llvm, version);
            assertThat(ours.text()).containsPattern("code_object_version\", i32 " + version + "00");
            assertThat(ours.code("f")).isEqualTo(plain.code("f"));
            assertThat(ours.instructions()).isEqualTo(plain.instructions());
            assertThat(ours.code("f").equals(none.code("f"))).isEqualTo(!version.equals("4"));
            assertThat(ours.calls("f")).isEmpty();
            assertThat(project.output("lib/libdemo_cdna2_co" + version + ".bc")).hasSameBinaryContentAs(file);
        }
    }

    private static Ir plain(Project project, Llvm llvm, String version) {
        llvm.run(
                project.path(""),
                "clang++",
                llvm.hip("gfx90a"),
                "-mcode-object-version=" + version,
                "-fgpu-rdc",
                "-O3",
                "-Xclang",
                "-disable-llvm-passes",
                "-emit-llvm",
                "-c",
                "src/main/hip/a.hip",
                "-o",
                "unit.bc");
        llvm.run(
                project.path(""),
                "opt",
                "-mcpu=gfx90a",
                "--amdhsa-code-object-version=" + version,
                "-passes=internalize,globaldce,default<O3>",
                "-internalize-public-api-list=f,say",
                "unit.bc",
                "-o",
                "plain.bc");
        return llvm.ir(project.path("plain.bc"));
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void codeThatAsksForItsVersionIsOptimizedForEach(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .property("rocm.codeObjectVersions", "5, 6")
                .source(
                        "a.hip",
                        "extern \"C\" __constant__ const int __oclc_ABI_version;\n"
                                + function("version", "__oclc_ABI_version"));

        project.build();

        assertThat(llvm.ir(project.output("lib/libdemo_gfx90a_co5.bc")).body("version"))
                .contains("ret i32 500");
        assertThat(llvm.ir(project.output("lib/libdemo_gfx90a_co6.bc")).body("version"))
                .contains("ret i32 600");
    }

    @ParameterizedTest
    @EachLlvm
    void externalDeviceLibrariesAreLeftToTheConsumer(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .property("rocm.deviceLibraries", "External")
                .source("a.hip", USES_THE_ABI);

        assertThat(project.build().warnings()).isEmpty();

        assertThat(project.ir().calls("f")).contains("__ocml_sin_f32");
        assertThat(project.manifest().toString()).containsPattern("\"imports\":\\[[^]]*__ocml_sin_f32");
    }

    @ParameterizedTest
    @EachLlvm
    void deviceLibrariesAreInlinedIntoWave64CodeForAWave32Processor(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .property("rocm.gpuTargets", "gfx1030")
                .configure("<compilerArguments><arg>-mwavefrontsize64</arg></compilerArguments>")
                .source("a.hip", "extern \"C\" __device__ float f(float x) { return sinf(x); }");

        project.build();

        assertThat(llvm.ir(project.output("lib/libdemo_gfx1030.bc")).calls("f")).isEmpty();
        assertThat(project.manifest().toString()).contains("\"waveSize\":64");
    }

    @Test
    void featuresAreDroppedUnlessKept() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .property("rocm.gpuTargets", " GFX90A:XNACK- ;'gfx90a:xnack+:sramecc+'\r\n gfx90a:xnack-,")
                .source("a.hip", function("f", 1));

        project.build();
        assertThat(project.results()).containsOnlyKeys("libdemo_gfx90a.bc", "manifest.json");
        assertThat(project.ir().text()).doesNotContain("xnack");
        assertThat(project.manifest().toString())
                .contains("\"targetIds\":[\"gfx90a:xnack-\",\"gfx90a:sramecc+:xnack+\"]");

        project.property("rocm.keepTargetFeatures", "ON").build();
        assertThat(project.results())
                .containsOnlyKeys(
                        "libdemo_gfx90a_xnack-off.bc", "libdemo_gfx90a_sramecc-on_xnack-on.bc", "manifest.json");
        assertThat(Llvm.any()
                        .ir(project.output("lib/libdemo_gfx90a_xnack-off.bc"))
                        .text())
                .contains("-xnack");
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void aGenericTargetGetsTheVersion6AbiUnderNone(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .property("rocm.gpuTargets", "gfx11-generic")
                .source("a.hip", USES_THE_ABI);

        project.build();

        assertThat(project.output("obj/demo/gfx11-generic/linked.ll"))
                .content()
                .contains("code_object_version\", i32 600");
        assertThat(llvm.ir(project.output("lib/libdemo_gfx11-generic.bc")).text())
                .contains("gfx11-generic")
                .doesNotContain("code_object_version");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            V15 | gfx942        | 5    | does not know the GPU target gfx942 | offers the targets gfx1010
            V15 | gfx90a        | 6    | does not have code object version 6 | offers the versions 4, 5 and none
            V19 | gfx950        | none | does not know the GPU target gfx950 | gfx942
            V22 | gfx1O30       | none | Did you mean 'gfx1030'?             | offers the targets
            V22 | gfx11-generic | 5    | gfx11-generic needs code object version 6 | to 6 or none
            """)
    void whatTheToolchainLacksIsRefusedBeforeAnythingRuns(
            Llvm llvm, String target, String version, String fault, String offer) {
        Run run = new Project(temporary, llvm)
                .property("rocm.gpuTargets", target)
                .property("rocm.codeObjectVersions", version)
                .source("a.hip", function("f", 1))
                .attempt("build");

        assertThat(run.failure()).contains(fault, offer);
        assertThat(run.commands()).isEmpty();
    }

    @Test
    void aCompilerThatDefaultsToVersion4GetsANoteForConsumers() {
        Run run = new Project(temporary, Llvm.V15)
                .bare()
                .source("a.hip", function("f", 1))
                .build();

        assertThat(run.text()).contains("-mcode-object-version=5");
    }
}
