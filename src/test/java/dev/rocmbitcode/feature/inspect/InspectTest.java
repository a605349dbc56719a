package dev.rocmbitcode.feature.inspect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Goals;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class InspectTest {
    private static final String SOURCE = """
            namespace wave {
            __device__ float bias(int);
            __device__ float scale(float x, int n) { return x * bias(n); }
            }
            extern "C" __device__ int plain(int x) { return x + 1; }
            __device__ int counter;
            """;

    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm).bare().source("a.hip", SOURCE).configure("<imports>wave::bias</imports>");
    }

    /** What the goal prints, with each run of blanks as one. */
    private static String inspect(Project project) {
        return project.run("inspect").text().replace("INFO ", "").replaceAll(" +", " ");
    }

    private static String refusal(Project project, String file) {
        return project.define("rocm.file", file).failure("inspect");
    }

    private static void compile(Project project, Llvm llvm, String... arguments) {
        llvm.run(
                project.path(""),
                "clang++",
                List.of("-x", "hip", "--cuda-device-only", "--offload-arch=gfx90a", "-nogpuinc", "-nogpulib"),
                List.of("-D__device__=__attribute__((device))", "src/main/hip/a.hip"),
                List.of(arguments));
    }

    @ParameterizedTest
    @EachLlvm
    void itSaysWhatIsInALibrary(Llvm llvm) throws IOException {
        Project project = project(llvm).property("rocm.gpuTargets", "gfx1030").property("rocm.codeObjectVersions", "5");
        project.build();
        String file = "target/rocm-bitcode/lib/libdemo_gfx1030_co5.bc";

        assertThat(inspect(project.define("rocm.file", file)))
                .contains(
                        String.format(Locale.ROOT, " size %,d bytes\n", Files.size(project.path(file))),
                        " producer LLVM" + llvm.major() + ".",
                        " triple amdgcn-amd-amdhsa\n",
                        " target gfx1030\n",
                        " +gfx10-3-insts ",
                        " code object version 5\n",
                        " wave size 32")
                .endsWith("""
                         exports 3
                         counter addrspace(1) i32 [host variable]
                         plain i32 (i32)
                         wave::scale(float, int) float (float, i32) [_ZN4wave5scaleEfi]
                         imports 1
                         wave::bias(int) float (i32) [_ZN4wave4biasEi]\
                        """);
    }

    @ParameterizedTest
    @EachLlvm
    void itReadsADeviceLibraryAndLeavesNothingBehind(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .define("rocm.file", llvm.deviceLibraries().resolve("ocml.bc"))
                .define("rocm.filter", "__ocml_sin_*, __oclc_*");

        assertThat(inspect(project))
                .contains(" target not stated\n", " wave size not stated\n")
                .contains(" __ocml_sin_f32 float (float) [linkonce_odr]\n")
                .containsPattern("(?s) imports .* __oclc_ISA_version ");
        assertThat(project.path("")).isEmptyDirectory();
    }

    @Test
    void withNoFileItTakesEachBuiltLibrary() {
        Project project = project(Llvm.any()).property("rocm.gpuTargets", "gfx90a, gfx1030");
        assertThat(project.failure("inspect")).contains("nothing to inspect", "-Drocm.file=", "rocm-bitcode:build");

        project.build();

        assertThat(inspect(project))
                .containsSubsequence("libdemo_gfx90a.bc", "code object version none", "wave size 64")
                .containsSubsequence("libdemo_gfx1030.bc", "code object version none", "wave size 32");
    }

    @Test
    void mavenRunsItOnceAndWithoutAPom() {
        MojoDescriptor goal = Goals.descriptor().getMojo("inspect");

        assertThat(goal.isAggregator()).isTrue();
        assertThat(goal.isProjectRequired()).isFalse();
    }

    @Test
    void aBundleIsNamed() {
        Project project = project(Llvm.V15).write("compressed.bc", "CCOB\2\0\1\0");
        compile(project, Llvm.V15, "--gpu-bundle-output", "-fgpu-rdc", "-c", "-o", "bundle.bc");
        compile(project, Llvm.V15, "--gpu-bundle-output", "-fgpu-rdc", "-S", "-emit-llvm", "-o", "bundle.ll");

        assertThat(refusal(project, "bundle.bc"))
                .contains("bundle.bc is a clang offload bundle", "--no-gpu-bundle-output", "--unbundle");
        assertThat(refusal(project, "bundle.ll")).contains("is a clang offload bundle");
        assertThat(refusal(project, "compressed.bc")).contains("is a compressed clang offload bundle", "--unbundle");
    }

    @Test
    void whatIsNotOneWholeModuleIsNamedWithoutAToolchain() throws IOException {
        Llvm llvm = Llvm.any();
        Project project = project(llvm).write("empty.bc", "").define("rocm.path", "/no/such/rocm");
        Path folder = project.path("");
        compile(project, llvm, "--no-gpu-bundle-output", "-fgpu-rdc", "-c", "-o", "a.bc");
        llvm.run(folder, "llvm-dis", "a.bc", "-o", "text.bc");
        llvm.run(folder, "llvm-ar", "rc", "archive.bc", "a.bc");
        llvm.run(folder, "llvm-cat", "-b", "a.bc", "a.bc", "-o", "two.bc");
        llvm.run(folder, "llc", "-filetype=obj", "a.bc", "-o", "gpu.bc");
        llvm.run(folder, "clang++", "-x", "c++", "-c", "empty.bc", "-o", "host.bc");
        Files.write(project.path("short.bc"), Arrays.copyOf(Files.readAllBytes(project.path("a.bc")), 1000));

        assertThat(refusal(project, "text.bc")).contains("text.bc is text IR", "'opt ");
        assertThat(refusal(project, "archive.bc")).contains("is an archive", "llvm-ar x ");
        assertThat(refusal(project, "two.bc")).contains("is several bitcode modules", "llvm-modextract");
        assertThat(refusal(project, "gpu.bc")).contains("is an ELF code object", "-emit-llvm");
        assertThat(refusal(project, "host.bc")).contains("is an ELF file for the host", "--cuda-device-only");
        assertThat(refusal(project, "short.bc")).contains("cut short", "after 1000 bytes", "download it again");
        assertThat(refusal(project, "empty.bc")).contains("is empty", "download it again");
        assertThat(refusal(project, "src/main/hip/a.hip")).contains("is not bitcode", "42 43 C0 DE");
        assertThat(refusal(project, "src")).contains("src is not a file", "Name one .bc file");
        assertThat(refusal(project, "absent.bc")).contains("absent.bc does not exist", "relative to the project");
    }

    @Test
    void newerBitcodeFailsIfItCannotBeReadAndWarnsIfItCan() {
        Project project = project(Llvm.V15).write("simple.ll", "define i32 @f() { ret i32 1 }");
        project.write("new.ll", "define i32 @f() memory(none) { ret i32 1 }");
        Llvm.V22.run(project.path(""), "llvm-as", "simple.ll");
        Llvm.V22.run(project.path(""), "llvm-as", "new.ll");

        assertThat(refusal(project, "new.bc"))
                .contains("new.bc is too new for this toolchain", "LLVM 22 wrote it", "has LLVM 15.", "-Drocm.path");
        assertThat(project.define("rocm.file", "simple.bc").run("inspect").warnings())
                .singleElement()
                .asString()
                .contains("LLVM 22 wrote it", "link it with LLVM 22 or later");
    }

    @Test
    void damageIsNotTakenForAge() throws IOException {
        Project project = project(Llvm.any());
        compile(project, Llvm.any(), "--no-gpu-bundle-output", "-fgpu-rdc", "-c", "-o", "a.bc");
        byte[] bytes = Files.readAllBytes(project.path("a.bc"));
        Arrays.fill(bytes, 48, 400, (byte) 0xff);
        Files.write(project.path("a.bc"), bytes);

        assertThat(refusal(project, "a.bc"))
                .contains("cannot read", "If it is damaged", "error")
                .doesNotContain("too new");
    }

    @Test
    void hostBitcodeIsMarkedAndControlCharactersAreNotPrinted() {
        Project project = project(Llvm.any()).define("rocm.file", "host.bc").write("host.ll", """
                target triple = "x86_64-pc-linux-gnu"
                define void @"a\\1B[2J\\0Ab"() "target-cpu"="x86-64" { ret void }
                """);
        Llvm.any().run(project.path(""), "llvm-as", "host.ll", "-o", "host.bc");

        assertThat(inspect(project)).contains("x86_64-pc-linux-gnu (not an AMD GPU)", " a?[2J?b void ()");
    }

    @Test
    void aLongListIsSummedUpUnlessAFilterSelectsFromIt() {
        Project project = new Project(temporary, "many", Llvm.any())
                .bare()
                .source(
                        "a.hip",
                        IntStream.range(0, 30)
                                        .mapToObj(i ->
                                                "namespace shmem { __device__ void put_%d(int) {} __device__ void get_%<d(int) {} }\n"
                                                        .formatted(i))
                                        .collect(joining())
                                + Hip.function("alone", 1));
        project.build();

        assertThat(project.run("inspect").text())
                .contains(
                        "exports               61",
                        "30  shmem::get_*",
                        "30  shmem::put_*",
                        " 1  alone",
                        "-Drocm.filter='shmem::get_*'")
                .doesNotContain("put_7");
        assertThat(project.property("rocm.filter", "shmem::put_7, al*")
                        .run("inspect")
                        .text())
                .contains("61, of which the filter selects 2", "shmem::put_7(int)", "alone")
                .doesNotContain("get_");
        assertThat(project.property("rocm.filter", "*").run("inspect").log())
                .filteredOn(line -> line.contains("shmem::"))
                .hasSize(60);
        assertThat(project.property("rocm.filter", "put").run("inspect").text()).contains("selects 0", "'*put*'");

        project.source(
                        "a.hip",
                        project.read("src/main/hip/a.hip")
                                .replace("put_", "put")
                                .replace("get_", "get"))
                .build();
        assertThat(project.property("rocm.filter", "").run("inspect").text()).contains("60  shmem::*");
    }
}
