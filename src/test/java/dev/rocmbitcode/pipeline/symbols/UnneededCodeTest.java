package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** What clang puts into a unit for the host's sake, or for a printf that may not be there. */
class UnneededCodeTest {
    private static final String PRINTS = """
            extern "C" __device__ int printf(const char*, ...);
            extern "C" __device__ void say(int i) { printf("%d", i); }
            """;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void whatOnlyHostCodeRefersToIsDropped(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.exports", "f")
                .source("a.hip", function("f", 1) + """
                        extern __device__ int elsewhere;
                        __attribute__((global)) void declared(), defined();
                        void* host(int i) { return i ? (void*)&elsewhere : i > 1 ? (void*)declared : (void*)defined; }
                        """)
                .source("b.hip", """
                        extern __device__ int another;
                        void* more() { return &another; }
                        __attribute__((global)) void defined() {}
                        """);

        project.build();

        assertThat(project.ir().text()).doesNotContain("used_external", "elsewhere", "another", "declared", "7defined");
        assertThat(project.manifest().toString()).contains("\"imports\":[]");
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void theKindOfPrintfBindsAConsumerOnlyIfTheLibraryPrints(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .source("a.hip", function("f", 1) + PRINTS)
                .write(
                        "k.hip",
                        "#define __device__ __attribute__((device))\n" + PRINTS.replace("say", "tell")
                                + Kernels.calling("f"));
        llvm.run(
                project.path(""),
                "clang++",
                llvm.hip("gfx90a"),
                "-nogpuinc",
                "-mprintf-kind=buffered",
                "-fgpu-rdc",
                "-emit-llvm",
                "-c",
                "k.hip",
                "-o",
                "k.bc");

        project.build();
        assertThat(project.ir().text()).contains("!\"amdgpu_printf_kind\", !\"hostcall\"");

        project.property("rocm.exports", "f").build();
        assertThat(llvm.run(project.path(""), "llvm-link", "-S", "k.bc", project.library()))
                .contains("!\"amdgpu_printf_kind\", !\"buffered\"");
    }

    @Test
    void aDependencyOrAPrebuiltFileThatDoesNotPrintSuitsEitherKind() {
        Project base =
                new Project(temporary, "base", Llvm.any()).named("base").bare().source("a.hip", function("f", 1));
        base.build();
        Project app = new Project(temporary, Llvm.any())
                .bare()
                .dependsOn(base, "compile")
                .configure("""
                        <compilerArguments><arg>-mprintf-kind=buffered</arg></compilerArguments>
                        <prebuilt><file>p.ll</file></prebuilt>""")
                .write("p.ll", "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"amdgpu_printf_kind\", !\"hostcall\"}\n")
                .source("a.hip", PRINTS);

        app.build();

        assertThat(app.ir().text()).contains("!\"amdgpu_printf_kind\", !\"buffered\"");

        base.source("a.hip", PRINTS.replace("say", "tell")).build();
        assertThat(app.failure()).contains("Give demo and its dependencies the same -mprintf-kind");
    }
}
