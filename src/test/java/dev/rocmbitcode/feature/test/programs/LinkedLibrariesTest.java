package dev.rocmbitcode.feature.test.programs;

import static dev.rocmbitcode.testing.Hip.function;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A test program is linked and run again when a library of its host code changes. */
class LinkedLibrariesTest {
    /** The projects share a cache, and with it the compiled runtime. */
    @TempDir
    static Path temporary;

    private static Project project(String folder, String program, String... arguments) {
        return new Project(temporary, folder, Llvm.any())
                .bare()
                .source("a.hip", function("a", 1))
                .write("src/test/programs/sum.cpp", program)
                .configure(Stream.of(arguments)
                        .map(word -> "<a>" + word + "</a>")
                        .collect(joining("", "<testLinkerArguments>", "</testLinkerArguments>")));
    }

    /** Makes an object, an archive or a shared library with one variable. */
    private static void make(Project project, String file, String variable, int value, String... options) {
        project.write("value.c", "int " + variable + " = " + value + ";");
        Path folder = project.path("");
        Programs.run(folder, "mkdir", "-p", project.path(file).getParent());
        List<Object> compile = List.of(Llvm.any().bin().resolve("clang"), "-fPIC", "value.c", "-o");
        if (file.endsWith(".a")) {
            Programs.run(folder, compile, variable + ".o", "-c");
            Programs.run(folder, "ar", "rcs", List.of(options), file, variable + ".o");
        } else {
            Programs.run(folder, compile, file, file.endsWith(".o") ? "-c" : "-shared");
        }
    }

    private static void assertStatus(Project project, int status) {
        assertThat(project.failure("test")).contains("exited with status " + status + ".");
    }

    /** The failure comes after a pass each time, because a test that has failed is run again anyway. */
    private static void assertSeen(Project project, String file, String variable) {
        make(project, file, variable, 7);
        assertStatus(project, 7);
        make(project, file, variable, 0);
        project.run("test");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bfd", "lld"})
    void whatTheLinkerReadsOrWouldNowFindFirst(String linker) {
        Project project = project(
                        linker,
                        "extern int a, b, c; int main() { return a + b + c; }",
                        "-fuse-ld=" + linker,
                        "my libs/a.o",
                        "-Wl,-L,first",
                        "-Wl,-Lmy libs",
                        "-lb",
                        "script.ld")
                .write("script.ld", "INPUT(libc_value.a)");
        make(project, "my libs/a.o", "a", 0);
        make(project, "my libs/libb.a", "b", 0);
        make(project, "my libs/libc_value.a", "c", 0);
        project.run("test");

        assertSeen(project, "my libs/a.o", "a");
        assertSeen(project, "my libs/libb.a", "b");
        assertSeen(project, "my libs/libc_value.a", "c");
        assertSeen(project, "first/libb.a", "b");
        project.run("test");
        assertThat(project.run("test").commands()).isEmpty();
    }

    @Test
    void whatTheLoaderLoadsOrWouldNowFindFirst() {
        Project project = project("shared", """
                #include <dlfcn.h>
                extern int a;
                int main() { return a + *(int*)dlsym(dlopen("libplugin.so", RTLD_NOW), "b"); }
                """, "-Llibs", "-la", "-ldl", "-Wl,-rpath,first:libs");
        make(project, "libs/liba.so", "a", 0);
        make(project, "libs/libplugin.so", "b", 0);
        make(project, "other/liba.so", "a", 9);
        project.run("test");

        assertSeen(project, "libs/liba.so", "a");
        assertSeen(project, "libs/libplugin.so", "b");
        assertSeen(project, "first/liba.so", "a");
        assertStatus(project.environment("LD_LIBRARY_PATH", project.path("other")), 9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bfd", "lld"})
    void aLibraryThatAnIgnoredVariableLeadsToNamesTheVariable(String linker) {
        String program = "extern int a; int main() { return a; }";
        Project project = project("ignored-" + linker, program, "-fuse-ld=" + linker, "-la");
        make(project, "libs/liba.so", "a", 0);
        Path folder = project.path("libs");

        assertThat(project.environment("LIBRARY_PATH", folder).failure("test"))
                .contains("liba.so is in " + folder + ", which $LIBRARY_PATH names", "with -L");
        assertThat(project("ignored-" + linker, program, "-fuse-ld=" + linker, "-Llibs", "-la")
                        .environment("LD_RUN_PATH", folder)
                        .failure("test"))
                .contains("liba.so is in " + folder + ", which $LD_RUN_PATH names", "-Wl,-rpath");
    }

    @Test
    void aHostLibraryIsLinkedAgainToo() {
        Project project = project("host", "")
                .write("src/main/host/host.cpp", "extern int a; int get() { return a; }")
                .configure("<hostLinkerArguments><a>-no-hip-rt</a><a>-Llibs</a><a>-la</a></hostLinkerArguments>");
        make(project, "libs/liba.a", "a", 0);
        project.run("host-library");
        assertThat(Programs.run(temporary, "nm", project.output("host/libdemo.so")))
                .contains(" B a\n");

        make(project, "libs/liba.a", "a", 7);
        project.run("host-library");
        assertThat(Programs.run(temporary, "nm", project.output("host/libdemo.so")))
                .contains(" D a\n");
    }

    @Test
    void aThinArchivesMember() {
        Project project = project("thin", "extern int a; int main() { return a; }", "-fuse-ld=bfd", "./liba.a");
        make(project, "liba.a", "a", 0, "--thin");
        project.run("test");

        make(project, "a.o", "a", 7);
        assertStatus(project, 7);
    }

    @Test
    void aLinkerThatListsNoFilesRunsInEveryBuild() {
        Project project = project("old", "extern int a; int main() { return a; }", "--ld-path=./old-ld", "a.o");
        project.script("old-ld", """
                case "$*" in *--dependency-file*) echo "ld: unrecognized option '--dependency-file=x'"; exit 1;; esac
                exec ld "$@"\
                """);
        make(project, "a.o", "a", 0);
        project.run("test");

        make(project, "a.o", "a", 7);
        assertStatus(project, 7);
    }
}
