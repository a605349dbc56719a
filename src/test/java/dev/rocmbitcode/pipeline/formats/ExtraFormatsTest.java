package dev.rocmbitcode.pipeline.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtraFormatsTest {
    @TempDir
    Path temporary;

    private Project project(Llvm llvm, String formats) {
        return new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx90a:xnack-, gfx1030")
                .property("rocm.extraFormats", formats)
                .source("a.hip", "extern \"C\" __device__ int f() { return 4242; }\n" + Kernels.kernel("k", "f()"));
    }

    @ParameterizedTest
    @EachLlvm
    void theBundlesHoldEachGpusFile(Llvm llvm) {
        Project project = project(llvm, "offload-bundle, FATBIN");

        project.build();

        Map.of(
                        "bc demo.bc hip-amdgcn-amd-amdhsa--gfx90a", "lib/libdemo_gfx90a.bc",
                        "bc demo.bc hip-amdgcn-amd-amdhsa--gfx1030", "lib/libdemo_gfx1030.bc",
                        "o demo.hipfb hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-", "hsaco/demo_gfx90a_xnack-off.hsaco",
                        "o demo.hipfb hipv4-amdgcn-amd-amdhsa--gfx1030", "hsaco/demo_gfx1030.hsaco")
                .forEach((member, original) -> {
                    String[] words = member.split(" ", -1);
                    llvm.run(
                            temporary,
                            "clang-offload-bundler",
                            "-unbundle",
                            "-type=" + words[0],
                            "-input=" + project.output("formats/" + words[1]),
                            "-targets=" + words[2],
                            "-output=member");
                    assertThat(temporary.resolve("member")).hasSameBinaryContentAs(project.output(original));
                });

        project.property("rocm.extraFormats", "").build();
        assertThat(project.output("formats/demo.bc")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "c++"})
    void theArraysHoldEachFile(String language) {
        Project project = project(Llvm.any(), "c_source")
                .named("my-lib")
                .property("rocm.codeObjects", "true")
                .write("dump.c", """
                #include <my-lib_bitcode.h>
                #include <stdio.h>
                int main(void) {
                  for (int i = 0; i < my_lib_bitcode_file_count; i++) {
                    FILE* out = fopen(my_lib_bitcode_files[i].name, "wb");
                    fwrite(my_lib_bitcode_files[i].data, 1, my_lib_bitcode_files[i].size, out);
                    printf("%s ", my_lib_bitcode_files[i].target);
                  }
                  printf("%zu", sizeof libmy_lib_gfx90a_bc);
                }
                """);
        project.build();

        Programs.run(
                project.path(""),
                "gcc",
                "-x",
                language,
                "-Wall",
                "-Wextra",
                "-pedantic",
                "-Werror",
                "-I" + project.output("formats"),
                "dump.c",
                project.output("formats/my-lib_bitcode.c"));

        assertThat(Programs.run(project.path(""), "./a.out"))
                .isEqualTo("gfx90a gfx1030 gfx90a:xnack- gfx1030 "
                        + project.library().toFile().length());
        assertThat(project.path("libmy-lib_gfx90a.bc")).hasSameBinaryContentAs(project.library());
        assertThat(project.path("my-lib_gfx1030.hsaco"))
                .hasSameBinaryContentAs(project.output("hsaco/my-lib_gfx1030.hsaco"));
    }

    @Test
    void aFormatThatCannotBeMadeIsRefused() {
        assertThat(project(Llvm.any(), "fatbinary").failure()).contains("Did you mean 'fatbin'?");
        assertThat(project(Llvm.any(), "fatbin")
                        .property("rocm.codeObjects", "false")
                        .failure())
                .contains("has <codeObjects> off");
    }
}
