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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A unit means with a precompiled header what it means without, and keeps as much of that header as is safe. */
class SharedHeaderMeaningTest {
    @TempDir
    Path temporary;

    /** Three units include common.h, and then have some text and a function that returns V. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            #define V 1\\n#pragma push_macro("V")\\n#undef V\\n#define V 2     | #pragma pop_macro("V") | 1
            #define V 1\\n_Pragma("push_macro(\\"V\\")")\\n#undef V\\n#define V 2 | #pragma pop_macro("V") | 1
            #define V 1\\n#define DO(x) _Pragma(#x)\\nDO(push_macro("V"))\\n#undef V\\n#define V 2 | DO(pop_macro("V")) | 1
            #include_next <value.h>                                          |                        | 3
            #if __has_include_next(<value.h>)\\n#define V 4\\n#endif            |                        | 4
            constexpr int V = sizeof(__BASE_FILE__);                         |                        | 20
            #pragma pack(push, 1)                                            | struct S { char c; int i; }; constexpr int V = sizeof(S);\\n#pragma pack(pop) | 5
            namespace open {                                                 | } constexpr int V = 6; | 6
            """)
    void aSharedHeaderMeansWhatItDoesInAPlainCompile(String header, String text, int value) {
        Project project = units(text == null ? "" : text.replace("\\n", "\n"), "V")
                .configure("<includeDirectories><dir>late</dir></includeDirectories>")
                .source("common.h", "#pragma once\n#include <cstdint>\n" + header.replace("\\n", "\n") + "\n")
                .source("value.h", "#define V 3")
                .write("late/value.h", "#define V 9");

        Run run = project.build();
        Ir precompiled = project.ir();

        assertThat(run.text()).doesNotContain("unterminated", "prefix-");
        assertThat(run.commands().stream().filter(command -> command.contains("u1.hip -o")))
                .as("the system's headers are still precompiled")
                .anyMatch(command -> command.contains("-include-pch"));
        assertThat(project.build().ran()).isEmpty();
        project.property("rocm.precompiledHeaders", "off").build();
        assertThat(precompiled.code("u1")).isEqualTo(project.ir().code("u1")).contains("ret i32 " + value);
    }

    @Test
    void aForcedHeadersTemplateMeetsALaterOverload() {
        Project project = units("__device__ inline int pick(Tag, int) { return 2; }\n", "use()")
                .source("common.h", "#pragma once\n")
                .configure("<compilerArguments><arg>--include=forced.h</arg></compilerArguments>")
                .write("forced.h", """
                        struct Tag {};
                        __device__ inline int pick(Tag, long) { return 1; }
                        template <class T> __device__ int choose(T tag) { return pick(tag, 0); }
                        __device__ inline int use() { return choose(Tag{}); }
                        """);

        assertThat(project.build().commands()).anyMatch(command -> command.matches(".*u1.hip -o .*-include-pch.*"));
        assertThat(project.ir().body("u1")).contains("ret i32 2");
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void aFileThatASharedHeaderEmbedsIsAnInput(Llvm llvm) {
        Project project = units("", "data[0]")
                .property("rocm.path", llvm.root())
                .source("common.h", "#pragma once\nconstexpr unsigned char data[] = {\n#embed \"d.bin\"\n};\n")
                .source("d.bin", "A");
        project.build();

        project.source("d.bin", "B").build();

        assertThat(llvm.ir(project.library()).body("u1")).contains("ret i32 66");
    }

    @Test
    void itsWarningComesFromTheCacheWithTheUnits() {
        Project project = units("", "1").source("common.h", "#pragma once\n#warning mind this\n");
        assertThat(project.build().warnings()).singleElement().asString().contains("mind this");

        Run cached = project.delete("target").build();

        assertThat(cached.commands()).isEmpty();
        assertThat(cached.warnings())
                .singleElement()
                .asString()
                .contains("mind this")
                .doesNotContain("search");
    }

    @Test
    void aHeaderThatIsSavedWhileItIsPrecompiledReachesNoCache() {
        Project project = units("", "V").source("common.h", "#pragma once\n#define V 1\n");
        wrap(project, "", "*-emit-pch*-include-pch*) [ -f once ] && rm once && sed -i s/1/2/ src/main/hip/common.h;;");

        assertThat(project.write("once", "").build().warnings()).anyMatch(line -> line.contains("common.h changed"));

        project.delete("target").build();
        assertThat(project.ir().body("u1")).contains("ret i32 2");
    }

    @Test
    void aCompileThatDidWithoutItAfterAPassingFaultIsNotKept() {
        Project project = units("", "V").source("common.h", "#pragma once\n#define V 1\n");
        wrap(project, "*-emit-pch*) [ -f fault ] && echo 'error: out of luck' && exit 1;;", "");
        project.write("fault", "").build();
        assertThat(project.ir().body("u1")).contains("ret i32 1");

        assertThat(project.delete("fault").delete("target").build().ran("compile"))
                .hasSize(3);
        assertThat(project.delete("target").build().ran()).isEmpty();
    }

    /** Puts cases on the compiler's arguments before and after it. */
    private static void wrap(Project project, String before, String after) {
        project.property("rocm.clang", project.script("clang++", """
                case "$*" in %s esac
                %s/clang++ "$@" || exit
                case "$*" in %s esac
                exit 0""".formatted(
                        before, Llvm.any().bin(), after)));
    }

    private Project units(String text, String value) {
        Project project = new Project(temporary, Llvm.any()).bare();
        for (int i = 0; i < 3; i++) {
            project.source("u" + i + ".hip", include("common.h") + text + "\n" + function("u" + i, value));
        }
        return project;
    }
}
