package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
    @TempDir
    Path temporary;

    private Project project;

    @BeforeEach
    void twoUnitsOfWhichOneReachesADeepHeader() {
        project = new Project(temporary, Llvm.any())
                .bare()
                .configure("<includeDirectories><dir>early</dir><dir>late</dir></includeDirectories>")
                .write("late/deep.h", "#define DEEP 1")
                .source("near.h", include("deep.h"))
                .source("a.hip", include("near.h") + function("a", "DEEP"))
                .source("b.hip", function("b", 2));
    }

    @Test
    void anUnchangedBuildStartsNoProcessEvenIfFilesWereTouched() throws IOException {
        Path calls = temporary.resolve("calls");
        project.property(
                "rocm.clang",
                project.script(
                        "clang++", "echo >>" + calls + "; exec " + Llvm.any().bin() + "/clang++ \"$@\""));
        project.build();
        long before = Files.size(calls);
        project.source("b.hip", function("b", 2));

        Run run = project.build();

        assertThat(run.commands()).isEmpty();
        assertThat(run.actions()).containsOnlyKeys("current");
        assertThat(calls).hasSize(before);
        assertThat(run.text()).contains("libdemo_gfx90a.bc  2 exports", "0 compiled, 2 up to date");
    }

    @ParameterizedTest
    @EachLlvm
    void aDeepHeaderRebuildsExactlyItsUsersAndSaysSo(Llvm llvm) {
        project.property("rocm.path", llvm.root()).build();

        Run run = project.write("late/deep.h", "#define DEEP 5").build();

        assertThat(run.ran("compile")).containsExactly("compile a.hip gfx90a");
        assertThat(run.text()).contains("compile a.hip gfx90a (deep.h changed)");
        assertThat(llvm.ir(project.library()).body("a")).contains("ret i32 5");
    }

    @Test
    void aCommentEditCompilesOneUnitAndNothingElse() throws IOException {
        project.build();
        FileTime written = Files.getLastModifiedTime(project.library());

        Run run = project.source("b.hip", "// why\n" + function("b", 2)).build();

        assertThat(run.ran()).containsExactly("compile b.hip gfx90a");
        assertThat(Files.getLastModifiedTime(project.library())).isEqualTo(written);
    }

    @Test
    void anEditThatKeepsSizeAndTimeIsSeen() throws Exception {
        project.build();
        Thread.sleep(50);
        project.build();
        FileTime time = Files.getLastModifiedTime(project.path("late/deep.h"));

        project.write("late/deep.h", "#define DEEP 7");
        Files.setLastModifiedTime(project.path("late/deep.h"), time);
        project.build();

        assertThat(project.ir().body("a")).contains("ret i32 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"early/deep.h", "src/main/hip/deep.h", "src/main/include/deep.h"})
    void aNewHeaderThatShadowsAnotherIsSeenAndSoIsItsRemoval(String shadow) {
        project.build();

        assertThat(project.write(shadow, "#define DEEP 9").build().ran("compile"))
                .containsExactly("compile a.hip gfx90a");
        assertThat(project.ir().body("a")).contains("ret i32 9");

        assertThat(project.delete(shadow).build().ran()).isEmpty();
        assertThat(project.ir().body("a")).contains("ret i32 1");
    }

    @Test
    void aNewHeaderThatShadowsASystemHeaderIsSeen() {
        project.source("b.hip", "#include <cstdint>\n#ifndef MINE\n#define MINE 0\n#endif\n" + function("b", "MINE"))
                .build();

        project.write("early/stdint.h", "#include_next <stdint.h>\n#define MINE 3")
                .build();

        assertThat(project.ir().body("b")).contains("ret i32 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#if __has_include(<sub/new.h>)", "#define NEW \"sub/new.h\"\n#if __has_include(NEW)"})
    void aHeaderThatTurnsHasIncludeTrueIsSeen(String condition) {
        project.source("b.hip", condition + "\n" + function("b", 1) + "#else\n" + function("b", 0) + "#endif\n")
                .build();

        project.write("late/sub/new.h", "").build();

        assertThat(project.ir().body("b")).contains("ret i32 1");
    }

    @Test
    void aHeaderThatShadowsOneNamedByAMacroIsSeen() {
        project.source("sub/c.hip", "#define NAME \"deep.h\"\n#include NAME\n" + function("c", "DEEP"))
                .build();

        project.source("sub/deep.h", "#define DEEP 4").build();

        assertThat(project.ir().body("c")).contains("ret i32 4");
    }

    @Test
    void aNewFileThatNothingLooksForRebuildsNothing() {
        project.environment("CXXFLAGS", "")
                .source("b.hip", "#include <hip/hip_runtime.h>\n" + function("b", 2))
                .build();

        assertThat(project.source("unrelated.h", "")
                        .write("late/near.h", "#error")
                        .build()
                        .ran())
                .isEmpty();
    }

    @Test
    void removedSourcesTargetsExportsAndHeadersLeaveNothingBehind() {
        project.write("src/main/include/api/old.h", "")
                .property("rocm.gpuTargets", "gfx90a gfx1030")
                .build();
        project.write("target/rocm-bitcode/lib/mine.txt", "the user's own");

        Run run = project.delete("src/main/hip/b.hip")
                .delete("src/main/include/api")
                .property("rocm.gpuTargets", "gfx90a")
                .build();

        assertThat(run.ran("compile")).isEmpty();
        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("a");
        assertThat(project.results()).containsOnlyKeys("libdemo_gfx90a.bc", "manifest.json", "mine.txt");
        assertThat(project.output("obj/demo/gfx1030")).doesNotExist();
        assertThat(project.output("obj/demo/gfx90a/units/src/main/hip/b.hip.bc"))
                .doesNotExist();
        assertThat(project.output("include")).doesNotExist();
    }

    @Test
    void aChangedExportListCompilesNothingAndAChangedFlagCompilesAll() {
        project.build();

        assertThat(project.property("rocm.exports", "b").build().ran())
                .containsExactly("internalize demo gfx90a", "optimize demo gfx90a", "rewrite demo gfx90a");
        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("b");
        assertThat(project.property("rocm.cxxStandard", "20").build().text())
                .contains("compile b.hip gfx90a (the configuration changed)");
    }

    @Test
    void aStagedHeaderIsRewrittenOnlyWhenItChanges() throws IOException {
        project.write("src/main/include/api.h", "// one").build();
        FileTime staged = Files.getLastModifiedTime(project.output("include/api.h"));

        project.write("src/main/include/api.h", "// one")
                .property("rocm.path", Llvm.V22.root())
                .build();
        assertThat(Files.getLastModifiedTime(project.output("include/api.h"))).isEqualTo(staged);

        assertThat(project.write("src/main/include/api.h", "// two").build().ran())
                .isEmpty();
        assertThat(project.output("include/api.h")).hasContent("// two");
    }

    @Test
    void replacedDeviceLibrariesOrAReplacedCompilerRebuildUnderTheSameVersion() {
        Llvm llvm = Llvm.any();
        Programs.run(temporary, "cp", "-r", llvm.deviceLibraries(), "libraries");
        String wrapper = "exec " + llvm.bin() + "/clang++ \"$@\"";
        project.property("rocm.deviceLibraryPath", temporary.resolve("libraries"))
                .property("rocm.clang", project.script("clang++", wrapper))
                .build();

        Programs.run(temporary.resolve("libraries"), "cp", "oclc_finite_only_on.bc", "oclc_finite_only_off.bc");
        assertThat(project.build().text()).contains("compile b.hip gfx90a (the toolchain changed)");

        project.script("clang++", wrapper + " -Db=renamed");
        project.build();
        assertThat(llvm.visibleSymbols(project.library())).containsExactly("a", "renamed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"late/deep.h", "early/deep.h", "src/main/hip/a.hip"})
    void aFileThatChangesDuringItsCompileLeavesNoStaleResult(String file) {
        String edit = file.endsWith(".h") ? "#define DEEP 6" : function("a", 6);
        project.write("edit", edit)
                .property("rocm.clang", project.script("clang++", Llvm.any().bin() + """
                        /clang++ "$@" || exit
                        case "$*" in *a.hip*) if [ -f edit ]; then mkdir -p early; cat edit >FILE; rm edit; fi;; esac
                        """.replace("FILE", file)));

        assertThat(project.build().warnings()).anyMatch(line -> line.contains("changed during 'compile a.hip gfx90a'"));
        assertThat(project.ir().body("a")).contains("ret i32 1");

        project.delete("target").build();
        assertThat(project.ir().body("a")).contains("ret i32 6");
    }

    @Test
    void theTimeOfDayIsCachedOnlyIfItIsFixed() {
        project.source("b.hip", "extern \"C\" __device__ const char* b() { return __DATE__ \" \" __TIME__; }")
                .build();
        assertThat(project.delete("target").build().ran("compile")).containsExactly("compile b.hip gfx90a");

        project.property("project.build.outputTimestamp", "2001-02-03T04:05:06Z");
        assertThat(project.build().ran("compile")).containsExactly("compile b.hip gfx90a");
        assertThat(project.ir().text()).contains("Feb  3 2001 04:05:06");
        assertThat(project.delete("target").build().ran()).isEmpty();

        project.property("project.build.outputTimestamp", "86400").build();
        assertThat(project.ir().text()).contains("Jan  2 1970 00:00:00");
    }
}
