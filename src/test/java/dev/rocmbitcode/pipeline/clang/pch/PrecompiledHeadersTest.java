package dev.rocmbitcode.pipeline.clang.pch;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecompiledHeadersTest {
    private static final String HIP = "#include <hip/hip_runtime.h>\n";

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void unitsThatReachHipInDifferentWaysShareOneHeaderAndGetTheSameCode(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .source(
                        "common.h",
                        "/* Licence */\n#ifndef COMMON_H\n#define COMMON_H\n#include <cstdint>\n" + HIP
                                + "__device__ inline int lane() { return threadIdx.x; }\n#endif // COMMON_H\n")
                .source("config.h", "#define USE_FAST_PATH 1\n")
                .source("own.h", "\uFEFF#pragma once\r\n#include \"config.h\"\r\n#include \"common.h\"\r\n")
                .source("a.hip", "// Licence\n" + HIP + function("a", "sinf(blockDim.x)"))
                .source("b.hip", "#include <algorithm>\n" + include("common.h") + function("b", "std::max(lane(), 3)"))
                .source("c.hip", include("own.h") + function("c", "lane() + USE_FAST_PATH"));

        Run run = project.build();
        Ir precompiled = project.ir();

        assertThat(run.ran("precompile")).containsExactly("precompile hip/hip_runtime.h gfx90a");
        assertThat(compiles(run)).hasSize(3).allMatch(command -> command.contains("-include-pch"));
        assertThat(project.property("rocm.precompiledHeaders", "off").build().commands())
                .noneMatch(command -> command.contains("pch"));
        for (String name : List.of("a", "b", "c")) {
            assertThat(precompiled.code(name)).isEqualTo(project.ir().code(name));
        }
    }

    @ParameterizedTest
    @EachLlvm
    void aTouchedHeaderAndAnEditedUnitReuseItAndAnEditedHeaderRemakesIt(Llvm llvm) {
        String header = "#pragma once\n#include <cstdint>\nconstexpr int shared = 1;\n";
        Project project =
                sharing(new Project(temporary, llvm).bare().source("common.h", header), include("common.h"), "shared");
        project.build();

        Run edited = project.source("common.h", header)
                .source("u0.hip", include("common.h") + function("u0", "shared + 1"))
                .build();
        assertThat(edited.ran("precompile")).isEmpty();
        assertThat(compiles(edited)).singleElement().asString().contains("-include-pch");

        assertThat(project.source("common.h", header.replace("= 1", "= 4"))
                        .build()
                        .ran("precompile"))
                .hasSize(1);
        assertThat(llvm.ir(project.library()).body("u1")).contains("ret i32 4");

        assertThat(project.delete("target").build().commands()).isEmpty();
    }

    @Test
    void aUnitThatDefinesAMacroFirstOrIncludesNothingKeepsItsMeaning() {
        Project project = sharing(bare(), include("common.h"), "SIZE")
                .source(
                        "common.h",
                        "#pragma once\n#include <hip/hip_version.h>\n#ifndef SIZE\n#define SIZE 1\n#endif\n")
                .source("macro.hip", "#define SIZE 2\n" + include("common.h") + function("macro", "SIZE"))
                .source("nothing.hip", "constexpr int SIZE = 3;\n" + function("nothing", "SIZE"));

        assertThat(project.build().ran("precompile")).contains("precompile common.h gfx90a");

        assertThat(project.ir().body("u0")).contains("ret i32 1");
        assertThat(project.ir().body("macro")).contains("ret i32 2");
        assertThat(project.ir().body("nothing")).contains("ret i32 3");
    }

    @Test
    void anotherLibrarysHeaderIsSharedBehindAConfigurationAndLaterHeadersGetLayersOfTheirOwn() {
        Project project = bare().write(
                        "outside/mpi.h", "#pragma once\nconstexpr int ranks = 4;\n" + "// \n".repeat(9000))
                .source("config.h", "#define USE_IPC 1\n")
                .configure("<includeDirectories><dir>outside</dir></includeDirectories>");
        for (int i = 0; i < 6; i++) {
            project.source(
                            "u" + i + ".h",
                            "#pragma once\n" + include("config.h") + "#include <cstdint>\n#include <mpi.h>\n"
                                    + (i < 3 ? "#include <hip/hip_version.h>\n" : "") + "int own" + i + ";\n")
                    .source("u" + i + ".hip", include("u" + i + ".h") + function("u" + i, "ranks + USE_IPC"));
        }

        Run run = project.build();

        assertThat(run.ran("precompile")).hasSize(3).anyMatch(name -> name.contains("mpi.h"));
        assertThat(compiles(run)).hasSize(6).allMatch(command -> command.contains("-include-pch"));
        assertThat(project.ir().body("u0")).contains("ret i32 5");
        assertThat(project.write("outside/mpi.h", project.read("outside/mpi.h").replace('4', '6'))
                        .build()
                        .ran("precompile"))
                .hasSize(2);
        assertThat(project.ir().body("u0")).contains("ret i32 7");
        assertThat(project.ir().body("u5")).contains("ret i32 7");
    }

    /** Each unit includes its own header, OWN, which is made from the first text; all of them reach common.h. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a guard that the shared header tests | #ifndef G\\n#define G\\n#include "common.h"\\nint OWN;\\n#endif | #pragma once\\n#ifdef G\\n#define V 1\\n#else\\n#define V 2\\n#endif
            a macro that a system header tests   | #pragma once\\n#define NDEBUG\\n#include <cassert>\\n#include "common.h"\\nint OWN; | #pragma once\\n#define S(x) #x\\n#define T(x) S(x)\\n#define V sizeof(T(assert(0)))
            a shared header with no guard        | #pragma once\\n#include "common.h"\\nint OWN; | #ifdef V\\n#undef V\\n#define V 2\\n#else\\n#define V 1\\n#endif
            a guard with another branch          | #pragma once\\n#include "common.h"\\nint OWN; | #ifndef C\\n#define C\\n#define V 1\\n#else\\n#undef V\\n#define V 2\\n#endif
            code after the guard                 | #pragma once\\n#include "common.h"\\nint OWN; | #ifndef C\\n#define C\\n#endif\\nconstexpr int n = __COUNTER__;\\n#define V __COUNTER__
            a header that includes its includer  | #pragma once\\n#include "common.h"\\n#define LATE | #pragma once\\nint c;\\n#include "u0.h"\\n#ifdef LATE\\n#define V 1\\n#else\\n#define V 2\\n#endif
            """)
    void headersThatDependOnTheirOrderMeanWhatAPlainCompileGives(String what, String own, String common) {
        Project project = bare().source("common.h", common.replace("\\n", "\n"));
        for (int i = 0; i < 4; i++) {
            project.source("u" + i + ".h", own.replace("\\n", "\n").replace("OWN", "own" + i))
                    .source("u" + i + ".hip", include("u" + i + ".h") + function("u" + i, "V"));
        }
        project.build();
        Ir precompiled = project.ir();

        project.property("rocm.precompiledHeaders", "false").build();

        for (int i = 0; i < 4; i++) {
            assertThat(precompiled.code("u" + i))
                    .as(what)
                    .isEqualTo(project.ir().code("u" + i));
        }
    }

    @Test
    void anErrorInASharedHeaderIsShownAsAPlainCompileGivesIt() {
        Project project = sharing(bare(), include("common.h"), 1).source("common.h", "#pragma once\nbroken here;\n");

        assertThat(project.failure())
                .contains("common.h:2:1: error: unknown type name 'broken'")
                .doesNotContain("pch");

        assertThat(compiles(project.source("common.h", "#pragma once\nint mended;\n")
                        .build()))
                .hasSize(3)
                .allMatch(command -> command.contains("-include-pch"));
    }

    @Test
    void twoUnitsAreNotWorthIt() {
        Project project = bare().source("a.hip", "#include <cstdint>\n" + function("a", 1))
                .source("b.hip", "#include <cstdint>\n" + function("b", 1));

        assertThat(project.build().ran("precompile")).isEmpty();
    }

    private Project bare() {
        return new Project(temporary, Llvm.any()).bare();
    }

    private static Project sharing(Project project, String includes, Object value) {
        IntStream.range(0, 3).forEach(i -> project.source("u" + i + ".hip", includes + function("u" + i, value)));
        return project;
    }

    private static List<String> compiles(Run run) {
        return run.commands().stream()
                .filter(command -> command.contains(".hip -o"))
                .toList();
    }
}
