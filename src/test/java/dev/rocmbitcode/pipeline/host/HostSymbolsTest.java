package dev.rocmbitcode.pipeline.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Host code names a library's variables and kernels, as it would those of an ordinary archive. */
class HostSymbolsTest {
    private static final String HEADER = """
            #pragma once
            #include <hip/hip_runtime.h>
            namespace mixer {
            struct Step { double size; int count; };
            extern __constant__ float weights[3];
            extern __managed__ int level;
            __global__ void raise(Step step);
            __device__ int read_level();
            }
            """;

    /** Its host code would neither link nor start, and must stay out of every program. */
    private static final String LIBRARY = """
            #include "mixer.h"
            int absent();
            int never = absent();
            static __constant__ int offset = 60;
            static __managed__ struct { int rest; const char* name; int (*unused)(); } own = {40, "own"};
            namespace mixer {
            __constant__ float weights[3];
            __managed__ int level = 7;
            __global__ void raise(Step step) { level += step.size * step.count * weights[2] + offset + own.rest; }
            __device__ int read_level() { return level; }
            }
            void set_offset(int value) { (void) hipMemcpyToSymbol(HIP_SYMBOL(offset), &value, sizeof value); }
            """;

    private static final String USE = """
            #include "mixer.h"
            #include <cstdio>
            int use() {
              const float weights[] = {0, 0, 4};
              if (hipMemcpyToSymbol(HIP_SYMBOL(mixer::weights), weights, sizeof weights) != hipSuccess) return 1;
              mixer::raise<<<1, 1>>>({2.5, 3});
              return 0;
            }
            """;

    @TempDir
    Path temporary;

    private Project library(Llvm llvm, String folder) {
        return new Project(temporary, folder, llvm)
                .write("src/main/include/mixer.h", HEADER)
                .source("mixer.hip", LIBRARY);
    }

    @ParameterizedTest
    @EachLlvm
    void aTestProgramSetsAVariableAndLaunchesAKernel(Llvm llvm) {
        Project project = library(llvm, "demo")
                .environment("CXXFLAGS", "-flto=auto")
                .write("src/test/programs/use.hip", USE + """
                        static __constant__ int own;
                        __managed__ int seen;
                        __global__ void look() { seen = mixer::read_level() + own; }
                        int main() {
                          const int before = mixer::level, thousand = 1000;
                          if (use() || hipMemcpyToSymbol(HIP_SYMBOL(own), &thousand, sizeof thousand)) return 1;
                          look<<<1, 1>>>();
                          if (hipDeviceSynchronize()) return 1;
                          std::printf("%d %d %d", before, mixer::level, seen);
                        }
                        """);

        assertThat(project.run("test").warnings()).isEmpty();

        assertThat(project.read("target/rocm-bitcode/programs/gfx90a_co5/use_hip.log"))
                .isEqualTo("7 137 1137");
    }

    @ParameterizedTest
    @CsvSource({"V15, --no-offload-new-driver", "V19, --no-offload-new-driver", "V19, --offload-new-driver", "V22, -w"})
    void anArchiveAndAHostLibraryRegisterEachSymbolOnceWithTheProgramsBinary(Llvm llvm, String driver) {
        Project project = library(llvm, "demo")
                .lean()
                .write("src/main/host/use.hip", USE)
                .write("main.cpp", "int use();\nint main() { return use(); }")
                .configure(
                        "<hostCompilerArguments><a>%1$s</a></hostCompilerArguments><hostLinkerArguments><a>%1$s</a></hostLinkerArguments>"
                                .formatted(driver));
        project.run("stage");
        Path folder = project.path("");
        List<Object> cxx = List.of(llvm.tool("clang++"), "-Wall", "-Wextra", "-Werror", "-Wl,--allow-shlib-undefined");
        Programs.run(
                folder,
                cxx,
                List.of("-shared", "-fPIC", "-o", "runtime.so"),
                Path.of("src/test/resources/offload/runtime.cpp").toAbsolutePath());
        Programs.run(folder, cxx, "main.cpp", project.output("host/libdemo.so"), "-o", "with-library");
        Programs.run(
                folder,
                llvm.hipcc("gfx90a"),
                Hip.LEAN,
                List.of(driver, "-Isrc/main/include", "-c", "src/main/host/use.hip", "-o", "use.o"));
        Programs.run(folder, llvm.tool("clang++"), "-c", "main.cpp");
        Programs.run(
                folder,
                llvm.hipcc("gfx90a"),
                List.of(driver, "--hip-link", "main.o", "use.o", "-o", "with-archive"),
                llvm == Llvm.V15
                        ? List.of("-Ltarget/stage/lib", "-ldemo_bitcode")
                        : "target/stage/lib/libdemo_bitcode.a");

        for (String program : List.of("./with-archive", "./with-library")) {
            Programs.Outcome outcome = Programs.attempt(
                    folder,
                    Map.of(
                            "LD_PRELOAD",
                            "./runtime.so",
                            "LD_LIBRARY_PATH",
                            project.output("host") + ":" + llvm.root().resolve("lib")),
                    program);

            assertThat(outcome.status()).as(outcome.output()).isZero();
            List<String> lines = outcome.output().lines().toList();
            assertThat(lines)
                    .as(program)
                    .containsOnlyOnce(
                            "binary",
                            "variable _ZN5mixer7weightsE of 12 bytes in a bundle",
                            "kernel _ZN5mixer5raiseENS_4StepE of 0 bytes in a bundle",
                            "copy to _ZN5mixer7weightsE",
                            "launch _ZN5mixer5raiseENS_4StepE with 2.5",
                            "unregistered");
            // The new driver of LLVM 19 registers no managed variable of any program.
            if (!driver.equals("--offload-new-driver")) {
                assertThat(lines).containsOnlyOnce("managed _ZN5mixer5levelE of 4 bytes in a bundle");
            }
        }
        for (Path file : List.of(project.path("with-archive"), project.output("host/libdemo.so"))) {
            assertThat(llvm.run(
                            folder,
                            "llvm-nm",
                            "-D",
                            CodeObject.inProgram(llvm, file, "gfx90a").file()))
                    .contains("_ZN5mixer7weightsE", "_ZN5mixer5levelE", "_ZN5mixer5raiseENS_4StepE.kd")
                    .doesNotContain("read_level");
        }
    }

    @ParameterizedTest
    @EachLlvm
    void anArchiveHasTheSameBytesInAnyCheckout(Llvm llvm) {
        List<Path> archives = new ArrayList<>();
        for (String checkout : List.of("one", "another")) {
            Project project = library(llvm, checkout).lean().property("rocm.cache", "false");
            project.run("stage");
            archives.add(project.path("target/stage/lib/libdemo_bitcode.a"));
        }

        assertThat(archives.get(0)).hasSameBinaryContentAs(archives.get(1));
    }

    @Test
    void aProgramReachesADependencysVariables() {
        Llvm llvm = Llvm.any();
        Project base = new Project(temporary, "base", llvm)
                .lean()
                .named("base")
                .source("base.hip", """
                        #include <hip/hip_runtime.h>
                        __device__ int context;
                        __managed__ int factor = 2;
                        __device__ int twice() { return factor * context; }
                        """)
                .property("rocm.buildType", "Debug");
        base.build();
        Project project = new Project(temporary, llvm)
                .lean()
                .source("a.hip", "__device__ int twice();\n__device__ int next() { return twice() + 1; }\n")
                .write("src/test/programs/set.hip", """
                        #include <hip/hip_runtime.h>
                        extern __device__ int context;
                        __device__ int next();
                        __managed__ int seen;
                        __global__ void look() { seen = next(); }
                        int main() {
                          const int value = 20;
                          if (hipMemcpyToSymbol(HIP_SYMBOL(context), &value, sizeof value) != hipSuccess) return 1;
                          look<<<1, 1>>>();
                          return seen != 41;
                        }
                        """);

        for (String scope : List.of("compile", "provided")) {
            assertThat(project.dependsOn(base, scope).run("test").text())
                    .contains("Tests run: 2, Failures: 0, Skipped: 0");
        }
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void aTestProgramCanLinkTheHostLibrary(Llvm llvm) {
        String start = "#include <hip/hip_runtime.h>\n__device__ int scaled(int);\n";
        Project project = new Project(temporary, llvm)
                .lean()
                .source("a.hip", start + "__device__ int gain = 2;\n__device__ int scaled(int x) { return gain * x; }")
                .write(
                        "src/main/host/a.hip",
                        start + "__global__ void k(int* p) { *p = scaled(*p); }\nint answer() { return 21; }")
                .write("src/test/programs/answer.hip", start + """
                        int answer();
                        __managed__ int seen;
                        __global__ void look(int x) { seen = scaled(x); }
                        int main() { look<<<1, 1>>>(answer()); return seen != 42; }
                        """);
        Path host = project.output("host/libdemo.so");
        project.configure("""
                <hostLinkerArguments><a>-Wl,-rpath,%3$s</a></hostLinkerArguments>
                <testLinkerArguments><a>%1$s</a><a>-Wl,--allow-shlib-undefined,-rpath,%2$s:%3$s</a></testLinkerArguments>
                """.formatted(host, host.getParent(), llvm.root().resolve("lib")))
                .run("host-library");

        assertThat(project.run("test").text()).contains("Tests run: 2, Failures: 0, Skipped: 0");
        assertThat(llvm.run(temporary, "llvm-readelf", "-d", host)).contains("libamdhip64.so.6");
    }

    @Test
    void aSourceThatIsOnlyForTheDeviceStillShipsWithAWarning() {
        Project project = new Project(temporary, Llvm.any()).lean().source("a.hip", """
                #include <hip/hip_runtime.h>
                #ifndef __HIP_DEVICE_COMPILE__
                #error only for the device
                #endif
                __device__ int count;
                __global__ void add() { count++; }
                """);

        assertThat(project.run("stage").warnings())
                .singleElement()
                .asString()
                .contains("Host code cannot launch the kernels", "src/main/hip/a.hip", "only for the device");
        assertThat(Llvm.any().visibleSymbols(project.path("target/stage/lib/libdemo_bitcode.a")))
                .contains("count");
    }
}
