package dev.rocmbitcode.feature.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Programs and host libraries for several GPUs, each of which must get its own code. */
class OffloadArchiveTest {
    private static final String LIBRARY = """
      extern "C" __attribute__((device)) int mark(int x) {
      #ifdef __gfx90a__
        return x ^ 0x90a90a;
      #else
        return x ^ 0x103010;
      #endif
      }
      """;
    private static final String KERNEL = """
      #include <hip/hip_runtime.h>
      extern "C" __device__ int mark(int);
      extern "C" __global__ void run(int* p) { *p = mark(*p); }
      """;

    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm)
                .lean()
                .property("rocm.gpuTargets", "gfx90a:xnack-, cdna2=gfx90a, gfx1030")
                .source("a.hip", LIBRARY);
    }

    private static void assertEachHasItsOwn(Llvm llvm, Path program, String gfx90a) {
        assertThat(CodeObject.inProgram(llvm, program, gfx90a).assembly("run"))
                .contains("0x90a90a")
                .doesNotContain("s_swappc");
        assertThat(CodeObject.inProgram(llvm, program, "gfx1030").assembly("run"))
                .contains("0x103010")
                .doesNotContain("s_swappc");
    }

    @ParameterizedTest
    @EachLlvm
    void plainClangLinksEachGpusOwnFileAndRefusesAnotherGpu(Llvm llvm) {
        Project project =
                project(llvm).property("rocm.codeObjectVersions", "4, 5").write("main.hip", KERNEL + "int main() {}");
        project.run("stage");
        List<Object> clang = List.of(
                llvm.tool("clang++"),
                "--rocm-path=" + llvm.root(),
                "--rocm-device-lib-path=" + llvm.deviceLibraries(),
                llvm == Llvm.V15
                        ? "--hip-version=5.2.21153"
                        : "-isystem" + llvm.root().resolve("include"),
                "-O3",
                "-Wl,--allow-shlib-undefined",
                "-fgpu-rdc",
                "-mcode-object-version=" + (llvm == Llvm.V15 ? 4 : 5),
                "main.hip",
                "-Ltarget/stage/lib",
                "-ldemo_bitcode",
                "-lamdhip64",
                "-o",
                "main");

        String gfx90a = llvm == Llvm.V15 ? "gfx90a" : "gfx90a:xnack+";
        Programs.run(project.path(""), clang, Hip.LEAN, "--offload-arch=" + gfx90a, "--offload-arch=gfx1030");
        assertEachHasItsOwn(llvm, project.path("main"), gfx90a);
        assertThat(Programs.attempt(project.path(""), Map.of(), clang, Hip.LEAN, "--offload-arch=gfx906")
                        .output())
                .containsPattern("error: undefined.* mark");
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void aHostLibrarysKernelCallsAnExportWhetherOrNotItIncludesAnothersSource(Llvm llvm) {
        Project project = project(llvm)
                .lean("-flto=auto")
                .source("b.hip", Hip.function("included", 1))
                .write("src/main/host/host.cpp", KERNEL + "#include \"b.hip\"\n");

        project.run("host-library");

        assertEachHasItsOwn(llvm, project.output("host/libdemo.so"), "gfx90a");
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void cmakePassesOnOutsideHeadersAndNamesAGpuThatTheArchiveLacks(Llvm llvm) throws IOException {
        Path mpi = Files.createDirectories(temporary.resolve("an mpi/include"));
        Files.writeString(mpi.resolve("mpi.h"), "#pragma once\n");
        Project project = project(llvm)
                .property("rocm.codeObjectVersions", "6")
                .property("rocm.prefix", "the prefix")
                .configure("<includeDirectories><d>" + mpi
                        + "</d><d>/no/such/folder</d><d>private</d></includeDirectories>")
                .write("app/main.hip", "#include <mpi.h>\n" + KERNEL + "int main() {}")
                .write("app/plain.cpp", "int plain() { return 1; }")
                .write("app/CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.21)
            project(app HIP CXX)
            find_package(demo REQUIRED CONFIG)
            add_executable(app main.hip plain.cpp)
            target_link_libraries(app PRIVATE demo::demo_bitcode)
            """);
        project.run("stage");
        Path app = project.path("app");

        Programs.run(
                app,
                "cmake",
                "-GNinja",
                "-Bout",
                "-DCMAKE_PREFIX_PATH=" + project.path("the prefix"),
                "-DCMAKE_BUILD_TYPE=Release",
                "-DCMAKE_HIP_COMPILER=" + llvm.tool("clang++"),
                "-DCMAKE_HIP_COMPILER_ROCM_ROOT=" + llvm.root(),
                "-DCMAKE_HIP_FLAGS=" + String.join(" ", llvm.settings()) + " -Wl,--allow-shlib-undefined",
                "-DCMAKE_HIP_ARCHITECTURES=gfx90a;gfx1030");
        Programs.run(app, "ninja", "-Cout");
        assertEachHasItsOwn(llvm, app.resolve("out/app"), "gfx90a");
        assertThat(project.read("app/out/build.ninja")).doesNotContain("private");

        Programs.run(app, "cmake", "-Bout", "-DCMAKE_HIP_ARCHITECTURES=gfx906");
        assertThat(Programs.attempt(app, Map.of(), "ninja", "-Cout").output())
                .contains("libdemo_bitcode.a has code only for gfx90a, gfx1030");
    }

    @Test
    void withoutABundlerStageGoesOnAndAHostLibrarySaysWhatItNeeds() throws IOException {
        StockRocm rocm = StockRocm.copyTo(temporary.resolve("rocm"));
        Project project = project(Llvm.V19).bare().property("rocm.path", rocm.root());
        Files.delete(rocm.llvm("clang-offload-packager"));
        assertThat(project.run("stage").warnings())
                .singleElement()
                .asString()
                .contains("serves only clang's old offload driver", "clang-offload-packager");
        Files.delete(rocm.llvm("clang-offload-bundler"));

        assertThat(project.run("stage").warnings())
                .singleElement()
                .asString()
                .contains("no offload archive", "clang-offload-bundler", "clang-tools-19");
        assertThat(project.path("target/stage/lib").toFile().list())
                .contains("libdemo_gfx90a.bc")
                .doesNotContain("libdemo_bitcode.a");
        assertThat(project.read("target/stage/lib/cmake/demo/demo_bitcode_targets.h"))
                .contains("#error \"There is no libdemo_bitcode.a");
        assertThat(project.write("src/main/host/h.cpp", "").failure("host-library"))
                .contains("needs clang-offload-bundler");
    }
}
