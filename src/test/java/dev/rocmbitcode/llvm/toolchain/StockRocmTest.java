package dev.rocmbitcode.llvm.toolchain;

import static dev.rocmbitcode.testing.Hip.function;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Builds with no more than AMD's rocm-llvm package ships, and with that install changed between builds. */
class StockRocmTest {
    @TempDir
    Path temporary;

    private Project projectOn(StockRocm rocm) {
        return new Project(temporary, Llvm.V19)
                .bare()
                .property("rocm.path", rocm.root())
                .source("a.hip", "#ifndef VALUE\n#define VALUE 1\n#endif\n" + function("f", "VALUE"));
    }

    @Test
    void theExampleNeedsNoOtherPackage() throws IOException {
        StockRocm rocm = StockRocm.copyTo(temporary.resolve("rocm"));
        assertThat(List.of("llvm-dis", "llvm-as", "llvm-cxxfilt"))
                .allSatisfy(name -> assertThat(rocm.llvm(name)).doesNotExist());
        Project project = new Project(temporary, Llvm.V19)
                .property("rocm.path", "")
                .environment("PATH", rocm.root().resolve("bin"))
                .configure("<exports>wave_*</exports>");
        Programs.run(project.path(""), "cp", "-R", Path.of("examples/wave/src").toAbsolutePath(), ".");

        Run run = project.build();

        assertThat(run.warnings()).isEmpty();
        assertThat(run.text()).contains("at " + rocm.root() + " (from amdclang++ on PATH)");
        assertThat(Llvm.V19.visibleSymbols(project.library()))
                .contains("wave_block_softmax")
                .allMatch(name -> name.startsWith("wave_"));
    }

    @ParameterizedTest
    @EachLlvm
    void optGivesTheBytesThatLlvmDisAndLlvmAsGive(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.codeObjectVersions", "5, none")
                .configure("""
                        <compilerArguments><arg>-g</arg></compilerArguments>
                        <stripAttributes>target-cpu</stripAttributes>
                        <prebuilt>more.ll</prebuilt>""")
                .write("more.ll", "target triple = \"amdgcn-amd-amdhsa\"\ndefine i32 @more() { ret i32 2 }\n")
                .source("a.hip", """
                        __device__ int total;
                        __device__ int sum(const int* p, int n) {
                          for (int i = 0; i < n; i++) total += p[i] * n + total;
                          return total;
                        }""");
        for (String tool : List.of("clang++", "opt", "llvm-link")) {
            project.script("few/" + tool, "exec '" + llvm.tool(tool) + "' \"$@\"");
        }

        Run without = project.property("rocm.llvmPath", "few").build();
        Map<String, String> results = project.results();
        Run with = project.property("rocm.llvmDis", llvm.tool("llvm-dis"))
                .property("rocm.llvmAs", llvm.tool("llvm-as"))
                .build();

        assertThat(String.join("\n", without.commands())).doesNotContain("llvm-dis", "llvm-as");
        assertThat(String.join("\n", with.commands())).contains("/llvm-dis ", "/llvm-as ");
        assertThat(without.warnings()).isEqualTo(with.warnings());
        assertThat(project.results()).hasSize(3).isEqualTo(results);
    }

    @Test
    void aConfigurationFileCountsAlongItsChainAndWhenItAppears() throws IOException {
        StockRocm rocm = StockRocm.copyTo(temporary.resolve("rocm"));
        Path site = Files.writeString(rocm.root().resolve("our site.txt"), "-DVALUE=2");
        Files.writeString(rocm.llvm("rocm.cfg"), "# it's local\n'@<CFGDIR>/../../../our site.txt'\n", APPEND);
        Project project = projectOn(rocm);
        project.build();
        assertThat(project.ir().body("f")).contains("ret i32 2");

        Files.writeString(site, "-DVALUE=3");
        project.build();
        assertThat(project.ir().body("f")).contains("ret i32 3");

        // Clang prefers this name to clang++.cfg.
        String triple = Llvm.V19.run(temporary, "clang++", "-dumpmachine").strip();
        Files.writeString(rocm.llvm(triple + "-clang++.cfg"), "-DVALUE=4");
        project.build();
        assertThat(project.ir().body("f")).contains("ret i32 4");

        // Only the back end reads this one.
        Files.writeString(rocm.llvm("amdgcn-amd-amdhsa.cfg"), "-mcumode");
        assertThat(project.build().ran("compile")).hasSize(1);
        assertThat(project.build().commands()).isEmpty();
    }

    @Test
    void theProgramsBehindLaunchersCount() throws IOException {
        StockRocm rocm = StockRocm.copyTo(temporary.resolve("rocm"));
        Path opt = Files.move(rocm.llvm("opt"), rocm.llvm("opt.real"));
        StockRocm.script(rocm.llvm("opt"), "exec '" + opt + "' \"$@\"");
        // As a wheel's launcher does, this one keeps its own name, so only clang can say which file runs.
        Files.delete(rocm.llvm("clang++"));
        Files.writeString(
                temporary.resolve("launcher.c"),
                "#include <unistd.h>\nint main(int n, char** words) { execv(\"" + rocm.llvm("clang-19")
                        + "\", words); }");
        Llvm.V19.run(temporary, "clang", "launcher.c", "-o", rocm.llvm("clang++"));
        Project project = projectOn(rocm);
        project.build();

        for (Path program : List.of(rocm.llvm("clang-19"), opt)) {
            Files.writeString(program, "another build of the same version", APPEND);
            assertThat(project.build().ran()).contains("compile a.hip gfx90a", "optimize demo gfx90a");
        }
    }

    @Test
    void passingOverAnInstallDrawsAWarningInEachBuildUntilItIsMended() throws IOException {
        StockRocm rocm = StockRocm.copyTo(temporary.resolve("rocm"));
        Path hidden = Files.move(rocm.llvm("opt"), temporary.resolve("opt"));
        Project project = projectOn(rocm)
                .property("rocm.path", "")
                .environment("PATH", rocm.root().resolve("bin") + ":" + Llvm.V22.bin());

        for (int build = 0; build < 2; build++) {
            assertThat(project.build().warnings())
                    .singleElement()
                    .asString()
                    .contains("at " + Llvm.V22.root(), rocm.root() + "/bin/amdclang++", "there is no opt");
        }

        Files.move(hidden, rocm.llvm("opt"));
        Run mended = project.build();
        assertThat(mended.warnings()).isEmpty();
        assertThat(mended.text()).contains("at " + rocm.root());
    }
}
