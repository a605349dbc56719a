package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class ReproducibilityTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void twoCheckoutsGiveTheSameBytesWithDebugInformationAndAsserts(Llvm llvm) {
        Project first = checkout("one", llvm);
        Project second = checkout("deeper/with space #1 $HOME é", llvm);

        assertThat(first.build().ran("precompile")).hasSize(2);
        Run separate = second.run("compile", "link", "optimize", "rewrite");

        assertThat(separate.ran("compile")).hasSize(3);
        assertThat(second.results()).hasSize(2).isEqualTo(first.results());
        assertThat(first.ir().text()).contains("DIFile", "src/main/hip/check.h").doesNotContain(temporary.toString());
        assertThat(first.read("target/rocm-bitcode/manifest.json"))
                .doesNotContain(temporary.toString(), llvm.root() + "/");
    }

    private Project checkout(String folder, Llvm llvm) {
        // A cache of its own: the second checkout has to compile.
        Project project = new Project(temporary.resolve(folder), llvm)
                .property("rocm.buildType", "RelWithDebInfo")
                .configure("<includeDirectories><dir>${project.basedir}/../common</dir></includeDirectories>")
                .write(
                        "../common/limit.h",
                        "#pragma once\n__device__ inline int limit(int x) { assert(x < 9); return x; }")
                .source("check.h", """
                        #pragma once
                        #include <hip/hip_runtime.h>
                        #include <cassert>
                        #include "limit.h"
                        template <class T> __device__ T checked(T x) { assert(x > 0); return limit(x); }
                        """);
        for (String name : List.of("a", "b", "c")) {
            project.source(
                    name + "/util.hip",
                    "#include \"check.h\"\nstatic __device__ int state;\n" + function(name, "checked(++state)"));
        }
        return project;
    }

    @ParameterizedTest
    @EachLlvm
    void twoFinishedLibrariesLinkTogether(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .configure("""
                        <libraries>
                          <library><name>one</name><defines><define>NAME=one</define></defines></library>
                          <library><name>two</name><defines><define>NAME=two</define></defines></library>
                        </libraries>""")
                .source("util.hip", "#include <hip/hip_runtime.h>\n" + function("NAME", "blockDim.x"));

        project.build();
        llvm.run(project.output("lib"), "llvm-link", "libone_gfx90a.bc", "libtwo_gfx90a.bc", "-o", "../both.bc");

        assertThat(llvm.visibleSymbols(project.output("both.bc"))).containsExactly("one", "two");
        assertThat(project.manifest().getAsJsonArray("libraries")).hasSize(2);
    }

    @Test
    void oddFileNamesAndAVeryLongCommandWork() {
        String defines = IntStream.range(0, 3000)
                .mapToObj(i ->
                        "<define>A_RATHER_LONG_MACRO_NAME_THAT_FILLS_THE_COMMAND_LINE_" + i + "=" + i + "</define>")
                .collect(joining());
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure("<sourceDirectory>.</sourceDirectory><defines>" + defines
                        + "<define>TEXT=\"a \\\"b\\\" $(c); d\"</define></defines>")
                .write("odd #1 $x é.h", "#define ODD 7")
                .write("-x.hip", "#include \"odd #1 $x é.h\"\n" + function("dash", "ODD"))
                .write("@x.hip", function("at", "sizeof(TEXT)"));

        project.build();
        project.write("odd #1 $x é.h", "#define ODD 8");

        assertThat(project.build().ran("compile")).containsExactly("compile -x.hip gfx90a");
        assertThat(project.ir().body("dash")).contains("ret i32 8");
        assertThat(project.ir().body("at")).contains("ret i32 " + ("a \"b\" $(c); d".length() + 1));
    }

    @Test
    void theEnvironmentDoesNotReachTheCompiler() {
        Project project = new Project(temporary, Llvm.any())
                .write("stray/stray.h", "")
                .source(
                        "a.hip",
                        "#if __has_include(<stray.h>)\n#error CPATH was read\n#endif\n" + function("f", "sinf(1) > 0"));
        project.environment("CPATH", project.path("stray"))
                .environment("HIP_DEVICE_LIB_PATH", "/nowhere")
                .environment("CCC_OVERRIDE_OPTIONS", "+-Df=g");

        project.build();

        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("f");
    }

    @Test
    void theChosenToolchainsHeadersWinOverTheDistributions() {
        Project project = new Project(temporary, Llvm.any())
                .source("a.hip", "#include <hip/hip_version.h>\n" + function("major", "HIP_VERSION_MAJOR"));

        project.build();

        assertThat(project.ir().body("major")).doesNotContain("ret i32 5").containsPattern("ret i32 [6-9]");
    }
}
