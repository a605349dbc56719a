package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class ExportsTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void theDefaultExportsAreStrongWeakAndUsedDefinitions(Llvm llvm) {
        Project project = new Project(temporary, llvm).source("a.hip", """
                #include <hip/hip_runtime.h>
                extern "C" __device__ inline int plain_inline() { return threadIdx.x; }
                extern "C" __attribute__((used)) __device__ inline int used_inline() { return 2; }
                extern "C" __attribute__((weak)) __device__ int weak_one() { return 3; }
                extern "C" __device__ int strong() { return plain_inline() + weak_one(); }
                template <class T> __device__ T twice(T x) { return x + x; }
                template __device__ int twice<int>(int);
                static __device__ int hidden_state;
                __device__ int counter;
                """);

        project.build();

        assertThat(llvm.visibleSymbols(project.library()))
                .containsExactlyInAnyOrder("strong", "weak_one", "used_inline", "_Z5twiceIiET_S0_", "counter");
        assertThat(project.ir().definition("strong")).doesNotContain("hidden", "protected", "dso_local");
        assertThat(project.ir().definition("used_inline")).startsWith("define weak_odr i32");
        assertThat(project.ir().text()).doesNotContain("__hip_cuid", "__oclc_");

        project.property("rocm.optimization", 0).build();
        assertThat(llvm.visibleSymbols(project.library())).hasSize(5);
    }

    @ParameterizedTest
    @EachLlvm
    void inlineExportsAndHostVariablesReachAKernelWithOrWithoutTheHeader(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .configure("<exports>used_inline, listed_inline, size</exports>")
                .source("api.h", """
                        #include <hip/hip_runtime.h>
                        extern "C" __attribute__((used)) __device__ inline int used_inline() { return 2; }
                        extern "C" __device__ inline int listed_inline() { return 3; }
                        """)
                .source("a.hip", """
                        #include "api.h"
                        __attribute__((used)) __device__ int only_for_the_host;
                        extern "C" __device__ int size() { return blockDim.x + listed_inline(); }
                        extern "C" __attribute__((used)) __device__ int unlisted() { return 4; }
                        """);
        String kernel = """
                extern "C" __device__ int used_inline(), listed_inline(), size();
                extern "C" __global__ void kernel(int* out) { *out = used_inline() + listed_inline() + size(); }
                """;
        project.write("with.hip", "#include \"api.h\"\n" + kernel).write("without.hip", kernel);

        project.build();

        assertThat(llvm.visibleSymbols(project.library()))
                .containsExactlyInAnyOrder("used_inline", "listed_inline", "size", "only_for_the_host");
        assertThat(project.ir().text()).doesNotContain("unlisted");
        assertThat(project.manifest().toString()).contains("\"variables\":[\"only_for_the_host\"]");
        for (String source : List.of("with.hip", "without.hip")) {
            CodeObject object = CodeObject.byLlvmLink(
                    llvm, "gfx90a", project.path(source), List.of(project.library()), project.path("src/main/hip"));
            object.assertInlinedInto("kernel");
            assertThat(object.symbols()).contains("only_for_the_host");
        }
    }

    @Test
    void exportsAreNamesGlobsCppNamesOrSignatures() {
        Project project = bare().configure("""
                        <exports>
                          <export>wave_*</export> <export>math::sum</export> <export>pick(int, float const*)</export>
                        </exports>""").source("a.hip", function("wave_c", 1) + function("other", 2) + """
                        __device__ int wave_cpp(int x) { return x; }
                        namespace math { __device__ int sum(int x) { return x; } __device__ int sum(long x) { return x; } }
                        __device__ int pick(int, const float*) { return 1; }
                        __device__ int pick(int) { return 2; }
                        __device__ int wave_table[2];
                        """);

        project.build();

        assertThat(Llvm.any().visibleSymbols(project.library()))
                .containsExactlyInAnyOrder(
                        "wave_c", "_Z8wave_cppi", "_ZN4math3sumEi", "_ZN4math3sumEl", "_Z4pickiPKf", "wave_table");
    }

    @Test
    void theStateOfAnInlineFunctionStaysSharedWithAKernelThatIncludesIt() {
        Project project = bare().configure("<exports>next</exports>").source("a.hip", """
                __device__ inline int& count() { static int value; return value; }
                extern "C" __device__ int next() { return ++count(); }
                """);

        project.build();

        assertThat(project.ir().definition("_ZZ5countvE5value")).contains("linkonce_odr");
    }

    @Test
    void anExportThatMatchesNothingIsNamedWithTheNearestSymbolDemangled() {
        Project project = bare().configure("<exports>wave_redcue; nothing_*</exports>")
                .source("a.hip", "__device__ float wave_reduce(float x) { return x; }" + function("other", 1));

        assertThat(project.failure())
                .contains("Export 'wave_redcue' matches nothing in demo (gfx90a). Did you mean 'wave_reduce(float)'?")
                .contains("Export 'nothing_*' matches nothing");
    }

    @Test
    void aLibraryThatExportsNothingIsAnError() {
        assertThat(bare().source("a.hip", "int host_only() { return 1; }").failure())
                .contains("demo (gfx90a) exports nothing");
    }

    @Test
    @Tag("quick")
    void anUndefinedSymbolIsNamedWithItsCallerAndItsLookalike() {
        Project project = bare().configure("<exports>entry</exports>")
                .source("a.hip", """
                        __device__ int f(const int*);
                        static __device__ int caller(int* p) { return f(p); }
                        extern "C" __device__ int entry(int* p) { return caller(p); }
                        """)
                .source("b.hip", "__device__ int f(int* p) { return *p; }");

        assertThat(project.failure()).contains("f(int const*), used by caller(int*). There is a f(int*)");
        assertThat(project.results()).isEmpty();
    }

    @Test
    void importsAndDynamicSharedMemoryMayStayUndefined() {
        Project project = bare().configure("<imports>user_*</imports>")
                .source("a.hip", """
                extern "C" __device__ int user_hook();
                extern __attribute__((shared)) int dynamic[];
                """ + function("f", "user_hook() + dynamic[1]"));

        project.build();

        assertThat(project.manifest().toString()).contains("\"imports\":[\"user_hook\"]");
    }

    @Test
    void anExportThatALaterStepRemovesIsAnError() {
        Project project =
                bare().configure("<passes>internalize,globaldce</passes>").source("a.hip", function("f", 1));

        assertThat(project.failure()).contains("The export 'f' of demo (gfx90a) is no longer a visible definition");
    }

    private Project bare() {
        return new Project(temporary, Llvm.any()).bare();
    }
}
