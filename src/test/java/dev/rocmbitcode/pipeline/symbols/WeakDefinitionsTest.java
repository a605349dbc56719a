package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class WeakDefinitionsTest {
    private static final String DEFAULTS = """
            extern "C" __attribute__((weak)) __device__ int wave_hook() { return 1; }
            __attribute__((weak)) __device__ int wave_uncalled(int) { return 2; }
            __attribute__((weak)) __device__ int wave_level = 3;
            extern "C" __device__ int wave_sum() { return wave_hook() * 1000; }
            """;

    @TempDir
    Path temporary;

    private Project module(String name, Llvm llvm) {
        return new Project(temporary, name, llvm).named(name).bare();
    }

    /** Links a kernel that has its own hook and level, and checks that the library's code takes them. */
    private static void assertOverridable(Project project, Llvm llvm, String entry) {
        project.write("k.hip", """
                extern "C" __attribute__((device)) int wave_hook() { return 7; }
                __attribute__((device)) int wave_level = 4242;
                extern "C" __attribute__((device)) int %s();
                """.formatted(entry) + Kernels.kernel("run", entry + "()"));
        Path folder = project.path("");
        llvm.run(
                folder,
                "clang++",
                llvm.hip("gfx90a"),
                "-nogpuinc",
                "-mcode-object-version=5",
                "-O3",
                "-fgpu-rdc",
                "-emit-llvm",
                "-c",
                "k.hip",
                "-o",
                "k.bc");
        llvm.run(folder, "llvm-link", "k.bc", "--only-needed", project.library(), "-o", "linked.bc");
        llvm.run(folder, "opt", "-O3", "linked.bc", "-o", "done.bc");
        assertThat(llvm.ir(folder.resolve("done.bc")).body("run")).contains("store i32 7000");
        assertThat(llvm.ir(folder.resolve("done.bc")).definition("wave_level")).contains("i32 4242");
    }

    @ParameterizedTest
    @EachLlvm
    void theUsersAreExportsAndTheToolchainsAreNot(Llvm llvm) {
        Project project =
                new Project(temporary, llvm).source("a.hip", "#include <hip/hip_runtime.h>\n" + DEFAULTS + """
                extern "C" __device__ void wave_check(int* p) { assert(threadIdx.x); if (!p) abort(); free(p); }
                """);

        assertThat(project.build().warnings()).isEmpty();

        assertThat(project.manifest().toString())
                .contains(
                        "\"exports\":[\"_Z13wave_uncalledi\",\"wave_check\",\"wave_hook\",\"wave_level\",\"wave_sum\"]");
        assertThat(project.ir().definition("wave_hook")).startsWith("define weak i32");
        assertOverridable(project, llvm, "wave_sum");
    }

    @Test
    void aGlobTakesThemAndOneThatIsLeftOutDrawsAWarning() {
        Llvm llvm = Llvm.any();
        Project project = module("demo", llvm).source("a.hip", DEFAULTS);

        assertThat(project.property("rocm.exports", "wave_*").build().warnings())
                .isEmpty();
        assertThat(llvm.visibleSymbols(project.library())).contains("_Z13wave_uncalledi");
        assertOverridable(project, llvm, "wave_sum");

        assertThat(project.property("rocm.exports", "wave_sum").build().text())
                .contains("so no consumer can override them: wave_hook. Add them to <exports>");
        assertThat(project.ir().body("wave_sum")).contains("ret i32 1000");
        assertThat(project.ir().definition("wave_level")).contains(" weak ");
    }

    @ParameterizedTest
    @EachLlvm
    void aDependencysDefaultIsReplacedByTheDependentOrElseLeftToTheKernel(Llvm llvm) {
        Project base = module("base", llvm).source("a.hip", DEFAULTS);
        base.build();
        Project app = module("app", llvm)
                .dependsOn(base, "compile")
                .property("rocm.exports", "app")
                .source("a.hip", "extern \"C\" __device__ int wave_sum();\n" + function("app", "wave_sum()"));

        app.build();
        assertThat(llvm.visibleSymbols(app.library())).containsExactlyInAnyOrder("app", "wave_hook", "wave_level");
        assertOverridable(app, llvm, "app");

        app.source("b.hip", function("wave_hook", 5) + "__device__ int wave_level = 6;")
                .build();
        assertThat(app.ir().body("app")).contains("ret i32 5000");
        assertThat(app.ir().definition("wave_level")).contains("i32 6");
        assertThat(llvm.visibleSymbols(app.library())).containsExactlyInAnyOrder("app", "wave_level");
    }

    @Test
    void aDependencysStrongDefinitionReplacesOurDefault() {
        Project base = module("base", Llvm.any()).source("a.hip", function("wave_hook", 9));
        base.build();
        Project app = module("app", Llvm.any())
                .dependsOn(base, "compile")
                .property("rocm.exports", "wave_sum")
                .source("a.hip", DEFAULTS);

        assertThat(app.build().warnings()).isEmpty();

        assertThat(app.ir().body("wave_sum")).contains("ret i32 9000");
    }

    @Test
    void aTestKernelOverridesADefault() {
        Project project = module("demo", Llvm.any())
                .source("a.hip", DEFAULTS)
                .write("src/test/hip/k.hip", function("wave_hook", 7) + Kernels.calling("wave_sum"));

        project.run("test");

        assertThat(new CodeObject(
                                Llvm.any(),
                                project.output(
                                        "test/" + Kernels.codeObjects(project).get(0)))
                        .assembly("run"))
                .contains("0x" + Integer.toHexString(7000));
    }
}
