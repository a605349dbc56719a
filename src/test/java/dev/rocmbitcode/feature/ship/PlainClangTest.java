package dev.rocmbitcode.feature.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** By each route in the manual, kernels cost no more with our library than with its source and no plugin. */
class PlainClangTest {
    private static final String GPU = "gfx90a";
    private static final String SOURCE = "src/main/hip/a.hip";

    private static final String HEADER = """
            #pragma once
            #include <hip/hip_runtime.h>
            template <class T> struct Sum { T total; __device__ Sum(T first); __device__ ~Sum(); __device__ T get() const; };
            struct Shape {
              int side;
              __device__ Shape(int side);
              __device__ virtual ~Shape();
              __device__ virtual int area() const;
            };
            struct Cube : Shape { __device__ Cube(int side); __device__ int area() const override; };
            extern "C" __device__ int measure(int side);
            extern "C" __device__ double heavy(volatile double* values);
            """;

    private static final String LIBRARY = """
            #include <wave/wave.h>
            template <class T> __device__ Sum<T>::Sum(T first) : total(5 * first) {}
            template <class T> __device__ Sum<T>::~Sum() {}
            template <class T> __device__ T Sum<T>::get() const { return total; }
            template struct Sum<int>;
            template struct Sum<double>;
            __device__ Shape::Shape(int side) : side(side) {}
            __device__ Shape::~Shape() {}
            __device__ int Shape::area() const { return side * side; }
            __device__ Cube::Cube(int side) : Shape(side) {}
            __device__ int Cube::area() const { return 6 * side * side; }
            __device__ int measure(int side) { return Cube(side).area() + Sum<int>(side).get(); }
            __device__ double heavy(volatile double* values) {
              double held[40], sum = 0;
              _Pragma("unroll") for (int i = 0; i < 40; i++) held[i] = values[i];
              _Pragma("unroll") for (int i = 0; i < 40; i++) sum = sum * held[39 - i] + held[i];
              return sum;
            }
            """;

    private static final String KERNELS = """
            #include <wave/wave.h>
            extern "C" __global__ void constructs(int* p) { *p = Sum<int>(*p).get(); }
            extern "C" __global__ void calls(int* p) { *p = measure(*p); }
            extern "C" __global__ void dispatches(int* p) {
              Shape flat(p[0]);
              Cube cube(p[1]);
              *p = (p[2] ? &flat : &cube)->area();
            }
            """;

    @TempDir
    Path temporary;

    private Project library(Llvm llvm) {
        return new Project(temporary, llvm)
                .write("src/main/include/wave/wave.h", HEADER)
                .write(SOURCE, LIBRARY)
                .write("kernels.hip", KERNELS);
    }

    @ParameterizedTest
    @CsvSource({"V15, --no-offload-new-driver", "V19, --no-offload-new-driver", "V19, --offload-new-driver", "V22, -w"})
    void anArchiveAHostLibraryAndTheFiguresOfTheTestGoal(Llvm llvm, String driver) {
        Project project = library(llvm)
                .lean()
                .write("src/main/host/kernels.hip", KERNELS)
                .write("src/test/hip/kernels.hip", KERNELS)
                .configure(
                        "<hostCompilerArguments><a>%1$s</a></hostCompilerArguments><hostLinkerArguments><a>%1$s</a></hostLinkerArguments>"
                                .formatted(driver));
        project.run("stage", "test");
        Function<List<String>, Map<String, Long>> linked = library -> {
            Programs.run(
                    project.path(""),
                    llvm.hipcc(GPU),
                    Hip.LEAN,
                    driver,
                    List.of("-Isrc/main/include", "-shared", "-fPIC", "kernels.hip", "-o", "program"),
                    library);
            return CodeObject.inProgram(llvm, project.path("program"), GPU).costs();
        };
        Map<String, Long> plain = linked.apply(List.of(SOURCE));

        Map<String, Long> archive = linked.apply(List.of("-Ltarget/stage/lib", "-ldemo_bitcode"));

        assertNoMore(archive, plain);
        CodeObject host = CodeObject.inProgram(llvm, project.output("host/libdemo.so"), GPU);
        assertNoMore(host.costs(), plain);
        assertThat(host.notes()).as("code object version 5").contains("hidden_group_size_x");
        assertThat(new CodeObject(llvm, project.output("test/gfx90a_co5/kernels.hsaco")).costs())
                .isEqualTo(archive);
        assertThat(project.ir().text()).doesNotContainPattern("(define|=) [\\w ]*(hidden|protected) .*(measure|Cube)");
    }

    @ParameterizedTest
    @EachLlvm
    void builtinBitcodeAndLlvmLink(Llvm llvm) {
        Project project = library(llvm).lean();
        project.build();
        Path plain = plainBitcode(llvm, project);
        Path kernels = project.path("kernels.hip");
        Path include = project.output("include");

        assertNoMore(
                CodeObject.byBuiltinBitcode(llvm, GPU, kernels, project.library(), include)
                        .costs(),
                CodeObject.byBuiltinBitcode(llvm, GPU, kernels, plain, include).costs());
        assertNoMore(
                CodeObject.byLlvmLink(llvm, GPU, kernels, List.of(project.library()), include)
                        .costs(),
                CodeObject.byLlvmLink(llvm, GPU, kernels, List.of(plain), include)
                        .costs());
    }

    @Test
    void hipRtcAndTriton() throws IOException {
        Project project = library(Llvm.V19).lean();
        project.run("bindings");
        Path plain = plainBitcode(Llvm.V19, project);
        HipRtc hipRtc = new HipRtc(temporary);
        Function<Path, Map<String, Long>> linked =
                library -> hipRtc.link(GPU, project.path("kernels.hip"), project.output("include/wave/wave.h"), library)
                        .costs();

        assertNoMore(linked.apply(project.library()), linked.apply(plain));

        Programs.Outcome triton = Consumers.runPython(
                temporary,
                project.output("python"),
                Path.of("src/test/resources/triton/costs.py").toAbsolutePath(),
                plain);
        assertThat(triton.status()).as(triton.output()).isZero();
        assertNoMore(
                new CodeObject(Llvm.V19, temporary.resolve("ours.hsaco")).costs(),
                new CodeObject(Llvm.V19, temporary.resolve("plain.hsaco")).costs());
    }

    @ParameterizedTest
    @EachLlvm
    void aVisibilityThatTheUserAsksForIsKept(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .source("a.hip", """
                        extern "C" __device__ int plain() { return 1; }
                        extern "C" __device__ __attribute__((visibility("default"))) int marked() { return 2; }
                        """)
                .configure("<compilerArguments><a>-fvisibility=hidden</a></compilerArguments>");

        project.run("test");

        assertThat(project.ir().definition("plain")).startsWith("define hidden ");
        assertThat(project.ir().definition("marked")).doesNotContain("hidden");
        assertThat(project.manifest().toString()).contains("plain", "marked");
    }

    private static Path plainBitcode(Llvm llvm, Project project) {
        Path plain = project.output("lib").resolveSibling("obj/plain.bc");
        llvm.run(
                project.path(""),
                "clang++",
                llvm.hip(GPU),
                Hip.LEAN,
                List.of("-mcode-object-version=5", "-Isrc/main/include", "-O3", "-fgpu-rdc", "-emit-llvm", "-c"),
                SOURCE,
                "-o",
                plain);
        return plain;
    }

    private static void assertNoMore(Map<String, Long> ours, Map<String, Long> plain) {
        assertThat(ours).hasSizeGreaterThan(3).containsOnlyKeys(plain.keySet());
        ours.forEach((figure, value) -> assertThat(value)
                .as("%s, of %s against %s", figure, ours, plain)
                .isLessThanOrEqualTo(plain.get(figure)));
    }
}
