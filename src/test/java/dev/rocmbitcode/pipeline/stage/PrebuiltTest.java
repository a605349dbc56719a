package dev.rocmbitcode.pipeline.stage;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrebuiltTest {
    private static final String PREBUILT = "<prebuilt><file>p.ll</file></prebuilt>";

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void itGetsTheDeviceLibrariesThatTheSourcesGet(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx1030")
                .source("a.hip", "extern \"C\" __device__ int lazy();\n" + function("a", "lazy()"))
                .write("p.ll", """
                        @__oclc_wavefrontsize64 = external addrspace(4) constant i8
                        declare i64 @__ockl_get_local_id(i32)
                        declare float @__ocml_sin_f32(float)
                        define linkonce_odr i32 @lazy() { ret i32 42 }
                        define i8 @wide() {
                          %w = load i8, ptr addrspace(4) @__oclc_wavefrontsize64
                          ret i8 %w
                        }
                        define float @wave() {
                          %id = call i64 @__ockl_get_local_id(i32 0)
                          %x = uitofp i64 %id to float
                          %y = call float @__ocml_sin_f32(float %x)
                          ret float %y
                        }
                        """);
        Path library = project.output("lib/libdemo_gfx1030.bc");

        project.configure(PREBUILT).build();
        assertThat(llvm.visibleSymbols(library)).containsExactlyInAnyOrder("a", "wide", "wave");
        assertThat(llvm.ir(library).body("wave")).contains("llvm.amdgcn.workitem.id.x");
        assertThat(llvm.ir(library).body("wide")).contains("ret i8 0");
        assertThat(llvm.ir(library).body("a")).contains("ret i32 42");
        assertThat(project.manifest().toString()).contains("\"imports\":[]");
        assertThat(project.build().commands()).isEmpty();

        project.configure(PREBUILT + "<compilerArguments><arg>-mwavefrontsize64</arg></compilerArguments>")
                .build();
        assertThat(llvm.ir(library).body("wide")).contains("ret i8 1");

        project.property("rocm.deviceLibraries", "external").build();
        assertThat(llvm.ir(library).calls("wave")).containsExactly("__ockl_get_local_id", "__ocml_sin_f32");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx90a        | target triple = "amdgpu9.42-amd-amdhsa" | | amdgpu9.42
            gfx90a:xnack- | | "target-cpu"="gfx90a" "target-features"="+xnack" | is for xnack+, and demo is being built for gfx90a:xnack-
            gfx90a:xnack+ | !llvm.module.flags = !{!0} !0 = !{i32 1, !"amdgpu.xnack", i32 0} | | is for xnack-, and demo is being built for gfx90a:xnack+
            gfx1030       | | "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" | is for waves of 64 lanes
            """)
    void oneForAnotherGpuIsRefused(String target, String head, String attributes, String message) {
        Project project = onlyPrebuilt((head == null ? "" : head) + "\ndefine void @f() "
                + (attributes == null ? "" : attributes) + " { ret void }");

        assertThat(project.property("rocm.gpuTargets", target).failure()).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"400, none, 4 only, 5", "500, 4, versions from 5 on only, 4"})
    void oneForAnotherCodeObjectVersionIsRefusedWithItsOwnRemedy(int theirs, String ours, String versions, int option) {
        Project project = onlyPrebuilt("""
                define void @f() { ret void }
                !llvm.module.flags = !{!0}
                !0 = !{i32 1, !"amdhsa_code_object_version", i32 %d}
                """.formatted(theirs));

        assertThat(project.property("rocm.codeObjectVersions", ours).failure())
                .contains("Set <codeObjectVersions> to " + versions, "-mcode-object-version=" + option)
                .doesNotContain("{target}");
        project.property("rocm.codeObjectVersions", theirs / 100).build();
    }

    @Test
    void oneThatNamesNoProcessorBuildsAndDrawsAWarningIfItIsNotPortable() {
        assertThat(onlyPrebuilt("target triple = \"amdgcn-amd-amdhsa\"\ndefine void @f() { ret void }")
                        .build()
                        .warnings())
                .isEmpty();
        assertThat(onlyPrebuilt("define void @f() \"target-features\"=\"+dpp\" { ret void }")
                        .build()
                        .text())
                .contains("The prebuilt p.ll has a GPU's features and names no processor");
    }

    private Project onlyPrebuilt(String text) {
        return new Project(temporary, Llvm.any())
                .bare()
                .configure("<sourceSets/>" + PREBUILT)
                .write("p.ll", text);
    }
}
