package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class ExportHeadersTest {
    private static final String HEADER = """
            #pragma once
            #include <hip/hip_runtime.h>
            #include <type_traits>
            #include "more.h"
            #include "private.h"
            #define DECLARE(T) extern "C" __device__ T api_##T(T);
            DECLARE(int)
            namespace lib { __device__ int pick(int); __host__ __device__ int pick(float); }
            struct Counter { __device__ int next(); __device__ int peek() { return value; } int value; };
            extern __device__ int api_state;
            int host_only();
            extern "C" __device__ int user_hook();
            static __device__ inline int local() { return 1; }
            __device__ inline int later();
            __device__ inline int later() { return 1; }
            constexpr int constant() { return 2; }
            template <class T> __device__ T generic(T);
            extern "C" __attribute__((used)) __device__ inline int api_inline() { return 3; }
            """;
    private static final String SOURCE = """
            #include <api/api.h>
            __device__ int api_int(int x) { return x + user_hook(); }
            __device__ int lib::pick(int) { return 1; }
            __host__ __device__ int lib::pick(float) { return 2; }
            __device__ int Counter::next() { return ++value; }
            __device__ int api_state;
            """;

    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm)
                .configure("<exportHeaders>api/api.h</exportHeaders><imports>user_hook</imports>")
                .write("src/main/include/api/api.h", HEADER)
                .write("src/main/include/api/more.h", "extern \"C\" __device__ int api_more();")
                .source("private.h", "extern \"C\" __device__ int internal();")
                .source("a.hip", SOURCE + function("api_more", 1) + function("internal", 2));
    }

    @ParameterizedTest
    @EachLlvm
    void whatThePublicHeadersDeclareIsExported(Llvm llvm) {
        Project project = project(llvm);

        assertThat(project.build().warnings()).isEmpty();

        assertThat(llvm.visibleSymbols(project.library()))
                .containsExactlyInAnyOrder(
                        "api_int",
                        "_ZN3lib4pickEi",
                        "_ZN3lib4pickEf",
                        "_ZN7Counter4nextEv",
                        "api_state",
                        "api_inline",
                        "api_more");
        assertThat(project.delete("target").build().commands()).isEmpty();
    }

    @Test
    void declaredAndNotDefinedIsAnErrorThatNamesIt() {
        Project project = project(Llvm.any());
        project.build();

        project.write("src/main/include/api/more.h", "namespace lib { __device__ int pick(const int*); }");

        assertThat(project.failure())
                .contains(
                        "api.h declares what demo (gfx90a) does not define:\n  lib::pick(int const*). Did you mean 'lib::pick(");
    }

    @Test
    void aHeaderThatIsNotThereGetsASuggestion() {
        assertThat(project(Llvm.any())
                        .configure("<exportHeaders>api/apy.h</exportHeaders>")
                        .failure())
                .contains("Did you mean 'api/api.h'?");
    }
}
