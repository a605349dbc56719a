package dev.rocmbitcode.feature.watch;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import dev.rocmbitcode.testing.Watching;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    private Path temporary;
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        temporary = folder;
        project = new Project(temporary, Llvm.any()).bare();
    }

    @Test
    void changedAddedAndRemovedSourcesGiveTheBytesOfAPlainBuild() throws Exception {
        project.source("a.hip", function("a", 1)).source("b.hip", function("b", 2));
        try (Watching watch = project.watch()) {
            assertThat(watch.round().ran("compile")).hasSize(2);

            watch.assertIdle();
            saveByRenaming("src/main/hip/a.hip", function("a", 3));
            Run edit = watch.round();
            assertThat(edit.ran("compile"))
                    .as("the trace has this round alone")
                    .containsExactly("compile a.hip gfx90a");
            assertThat(edit.warnings()).isEmpty();
            assertReturns("a", 3);

            project.source("new/deep/c.hip", function("c", 4)).delete("src/main/hip/b.hip");
            watch.round();
            assertThat(Llvm.any().visibleSymbols(project.library())).containsExactlyInAnyOrder("a", "c");
        }

        Project plain = new Project(temporary, "plain", Llvm.any()).bare().property("rocm.cache", false);
        plain.source("a.hip", function("a", 3))
                .source("new/deep/c.hip", function("c", 4))
                .build();
        assertThat(project.results()).isNotEmpty().isEqualTo(plain.results());
    }

    @Test
    void headersOutsideTheProjectAndHeadersThatHideThemAreWatched() throws Exception {
        project.configure("<includeDirectories><i>first</i><i>../vendor</i></includeDirectories>")
                .write("../vendor/v/value.h", "#define VALUE 1\n")
                .source("a.hip", include("v/value.h") + function("a", "VALUE"));
        project.build();
        try (Watching watch = project.watch()) {
            assertThat(watch.round().ran()).isEmpty();

            project.write("../vendor/v/value.h", "#define VALUE 2\n");
            watch.round();
            assertReturns("a", 2);

            project.write("first/v/value.h", "#define VALUE 3\n");
            watch.round();
            assertReturns("a", 3);

            project.delete("first");
            watch.round();
            assertReturns("a", 2);
        }
    }

    @Test
    void aHeaderThatOnlyAFailingCompileNeedsCanMendIt() throws Exception {
        project.configure("<includeDirectories><i>../vendor</i></includeDirectories>")
                .source("a.hip", "#define NAME <v/outer.h>\n#include NAME\n" + function("a", "value"));
        try (Watching watch = project.watch()) {
            assertThat(watch.failure()).contains("'v/outer.h' file not found");

            project.write("../vendor/v/outer.h", include("../../elsewhere/inner.h"));
            assertThat(watch.failure()).contains("inner.h' file not found");

            project.write("../elsewhere/inner.h", "constexpr int valeu = 5;\n");
            assertThat(watch.failure()).contains("undeclared identifier 'value'");
            watch.assertIdle();

            saveByRenaming("../elsewhere/inner.h", "constexpr int value = 5;\n");
            watch.round();
            assertReturns("a", 5);
        }
    }

    @Test
    void aSourceFolderMayGoAndComeBack() throws Exception {
        project.source("a.hip", function("a", 1));
        try (Watching watch = project.watch()) {
            watch.round();

            project.delete("src");
            assertThat(watch.failure()).contains("has no sources");
            assertThat(project.library()).doesNotExist();

            project.source("b.hip", function("b", 2));
            watch.round();
            assertReturns("b", 2);
        }
    }

    @Test
    void eachFileThatTheConfigurationNamesMayBeMissingAtFirst() throws Exception {
        project.configure("""
                <compilerArguments><arg>@flags.rsp</arg></compilerArguments>
                <sourceDirectory>device</sourceDirectory>
                <exportHeaders><header>api/api.h</header></exportHeaders>
                <prebuilt><file>blobs/p.ll</file></prebuilt>
                """);
        try (Watching watch = project.watch()) {
            assertThat(watch.failure()).contains("flags.rsp");
            project.write("flags.rsp", "@more.rsp\n").write("more.rsp", "-DVALUE=1\n");
            assertThat(watch.failure()).contains("sourceDirectory");
            project.write("device/a.hip", function("a", "VALUE"));
            assertThat(watch.failure()).contains("The export header api/api.h");
            project.write("api/api.h", "extern \"C\" __device__ int a();\n");
            assertThat(watch.failure()).contains("p.ll");
            project.write("blobs/p.ll", prebuilt(7));
            watch.round();
            assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("a");

            project.write("api/api.h", "extern \"C\" { __device__ int a(); __device__ int p(); }\n");
            watch.round();
            assertReturns("p", 7);

            project.write("blobs/p.ll", prebuilt(8));
            watch.round();
            assertReturns("p", 8);

            project.write("more.rsp", "-DVALUE=2\n");
            watch.round();
            assertReturns("a", 2);
        }
    }

    @Test
    void aSaveDuringABuildIsBuiltNext() throws Exception {
        Path launcher = project.script("launcher", "\"$@\" || exit\nif [ -f next.h ]; then mv next.h value.h; fi");
        project.property("rocm.compilerLauncher", launcher)
                .write("value.h", "#define VALUE 1\n")
                .write("next.h", "#define VALUE 2\n")
                .source("a.hip", include("../../../value.h") + function("a", "VALUE"));
        try (Watching watch = project.watch()) {
            watch.round();
            assertReturns("a", 1);
            watch.round();
            assertReturns("a", 2);

            // The header is among the watched files this time, and no longer new.
            project.write("value.h", "#define VALUE 3\n").write("next.h", "#define VALUE 4\n");
            watch.round();
            assertReturns("a", 3);
            watch.round();
            assertReturns("a", 4);
        }
    }

    @Test
    void swapFilesAndOutputsStartNoRound() throws Exception {
        project.configure("<publicHeaders><fileSet><outputDirectory>demo</outputDirectory></fileSet></publicHeaders>")
                .write("src/main/include/value.h", "#define VALUE 1\n")
                .source("a.hip", include("demo/value.h") + function("a", "VALUE"));
        try (Watching watch = project.watch()) {
            watch.round();
            Map<String, String> first = project.results();

            for (String folder : new String[] {"src/main/hip/", "src/main/include/"}) {
                for (String name : new String[] {".a.hip.swp", ".#a.hip", "a.hip~", "a.hip___jb_tmp___"}) {
                    project.write(folder + name, "unsaved");
                }
            }
            project.delete("target");
            watch.assertIdle();

            saveByRenaming("src/main/include/value.h", "#define VALUE 1\n");
            watch.round();
            assertThat(project.results()).isEqualTo(first);
            assertThat(project.output("include/demo").toFile().list()).containsExactly("value.h");
            watch.assertIdle();
        }
    }

    @Test
    void aRoundRunsTheTestsThatAnEditReachesAndGoesOnAfterAFailure() throws Exception {
        String runtime = "#include <hip/hip_runtime.h>\n";
        String program =
                "#include <hip/hip_runtime.h>\n%s\nextern \"C\" __device__ int %s();\n__managed__ int got;\n__global__ void k() { got = %2$s(); }\nint main() { k<<<1, 1>>>(); return hipDeviceSynchronize() || got != %s; }\n";
        project.lean()
                .define("rocm.watchTests", true)
                .source("a.hip", runtime + function("a", 1))
                .source("b.hip", runtime + function("b", 2))
                .write("src/test/programs/of_a.hip", program.formatted("", "a", 1))
                .write("src/test/programs/of_b.hip", program.formatted(include("sub/wanted.h"), "b", "WANTED"));
        try (Watching watch = project.watch()) {
            assertThat(watch.failure()).contains("'sub/wanted.h' file not found");
            project.write("src/test/programs/sub/wanted.h", "#define WANTED 2\n");
            assertThat(watch.round().ran("run")).singleElement().asString().contains("of_b");
            watch.assertIdle();

            project.source("a.hip", runtime + function("a", 3));
            assertThat(watch.failure()).contains("1 of 3 tests failed", "of_a.hip");
            assertReturns("a", 3);

            project.write("src/test/programs/of_a.hip", program.formatted("", "a", 3));
            assertThat(watch.round().ran("run")).singleElement().asString().contains("of_a");

            project.source("b.hip", runtime + function("b", 2) + function("unused", 9));
            Run unreached = watch.round();
            assertThat(unreached.ran("run")).isEmpty();
            assertThat(unreached.text()).contains("Tests run: 3, Failures: 0");
        }
    }

    @Test
    void theBindingsAndAStagedPrefixFollowEachEdit() throws Exception {
        project.configure("<bitcodeDestination>bc</bitcodeDestination>")
                .source("a.hip", function("a", 1))
                .define("rocm.prefix", temporary.resolve("prefix"))
                .run("bindings", "stage");
        try (Watching watch = project.configure("").watch()) {
            assertThat(watch.round().warnings()).isEmpty();
            project.source("a.hip", "#error planted");
            assertThat(watch.failure()).contains("planted");
            project.source("a.hip", function("b", 2));
            watch.round();
            watch.assertIdle();
        }
        assertThat(temporary.resolve("prefix/bc/libdemo_gfx90a.bc")).hasSameBinaryContentAs(project.library());
        for (Path python : List.of(project.output("python"), temporary.resolve("prefix/share/demo/python"))) {
            assertThat(python.resolve("demo_triton/__init__.py"))
                    .content()
                    .contains("def b(")
                    .doesNotContain("def a(");
            assertThat(python.resolve("demo_triton/bitcode").toFile().listFiles())
                    .singleElement()
                    .satisfies(file -> assertThat(file.toPath()).hasSameBinaryContentAs(project.library()));
        }
        assertThat(project.output("dist/demo_triton-1-py3-none-any.whl")).exists();

        try (Watching watch = project.source("a.hip", function("c", 3))
                .define("rocm.watchStaged", false)
                .watch()) {
            assertThat(watch.round().warnings()).singleElement().asString().contains("prefix is not kept up to date");
        }
        assertThat(Llvm.any().visibleSymbols(temporary.resolve("prefix/bc/libdemo_gfx90a.bc")))
                .containsExactly("b");
    }

    @Test
    void aSkippedGoalEndsAtOnce() {
        assertThat(project.property("rocm.skip", true).run("watch").log())
                .containsExactly("INFO Skipped, as rocm.skip asks");
    }

    private void saveByRenaming(String name, String text) throws IOException {
        project.write(name + "~", text);
        Files.move(project.path(name + "~"), project.path(name), ATOMIC_MOVE);
    }

    private static String prebuilt(int value) {
        return "target triple = \"amdgcn-amd-amdhsa\"\ndefine i32 @p() {\n  ret i32 " + value + "\n}\n";
    }

    private void assertReturns(String function, int value) {
        assertThat(project.ir().body(function)).contains("ret i32 " + value);
    }
}
