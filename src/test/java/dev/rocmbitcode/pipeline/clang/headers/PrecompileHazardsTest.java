package dev.rocmbitcode.pipeline.clang.headers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrecompileHazardsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "#include <a.h>",
                "#if __has_include(<a.h>)",
                "#pragma once",
                "# pragma unroll 4",
                "#pragma pack(1)",
                "#pragma clang diagnostic push",
                "_Pragma(\"nounroll\")",
                "int line = __LINE__, my__DATE__;",
                "// __TIME__"
            })
    void aListedConstructIsSafe(String line) {
        assertThat(PrecompileHazards.in(line)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#pragma push_macro(\"A\")",
                "#pragma GCC visibility push(hidden)",
                "#pragma packed",
                "#include_next <a.h>",
                "#import <a.h>",
                "#line 7",
                "#if __has_include_next(<a.h>)",
                "#define P(x) _Pragma(#x)",
                "_Pragma(\"clang fp contract(off)\")",
                "int depth = __INCLUDE_LEVEL__;",
                "auto file = __BASE_FILE__;",
                "auto time = __TIME__;",
                "??=define A"
            })
    void theFirstOtherLineIsNamed(String line) {
        assertThat(PrecompileHazards.in("int before;\n" + line + "\n#pragma later"))
                .contains(line);
    }
}
