package dev.rocmbitcode.pipeline.clang.headers;

import static dev.rocmbitcode.testing.Hip.function;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that decide a result although clang's list of what it read does not show them. */
class HiddenInputsTest {
    private static final String FOUND = "\n#define V 2\n#else\n#define V 1\n#endif";

    @TempDir
    Path temporary;

    private Project project;

    @BeforeEach
    void aHeaderInALateFolder() {
        project = new Project(temporary, Llvm.any()).bare().write("late/x.h", "#define V 1\n");
        arguments("-Ilate");
    }

    static Stream<Arguments> lookups() {
        return Stream.of(
                Arguments.of("#if __has_embed(\"d.bin\")" + FOUND, "", "src/main/hip/d.bin", true),
                Arguments.of("#if __has_embed(<d.bin>)" + FOUND, "--embed-dir=data", "data/d.bin", true),
                Arguments.of("#define H \"../y.h\"\n#if __has_include(H)" + FOUND, "", "src/main/y.h", true),
                Arguments.of("#if __has_include(H)" + FOUND, "-DH=\"../y.h\"", "src/main/y.h", true),
                Arguments.of("#define HAS __has_include\n#if HAS(<y.h>)" + FOUND, "", "late/y.h", true),
                Arguments.of("#define HAS(x) __has_include(x)\n#if HAS(\"y.h\")" + FOUND, "", "src/main/hip/y.h", true),
                Arguments.of("#if HAS(<y.h>)" + FOUND, "-DHAS=__has_include", "late/y.h", true),
                Arguments.of("#if __has_include /* why */ (<y.h>)" + FOUND, "", "late/y.h", true),
                Arguments.of("#define S(x) #x\n#if __has_include(S(../y.h))" + FOUND, "", "src/main/y.h", false),
                Arguments.of("#define C(a, b) a##b\n#if C(__has_, include)(<y.h>)" + FOUND, "", "late/y.h", false),
                Arguments.of("#import \"x.h\"", "", "src/main/hip/x.h", true),
                Arguments.of("%:include \"x.h\"", "", "src/main/hip/x.h", true),
                Arguments.of("#/**/inc\\ \nlude <x.h>", "", "src/main/hip/x.h", true),
                Arguments.of("#include <x.h>", "--include-directory early", "early/x.h", true),
                Arguments.of(
                        "#include <x.h>", "-Wp,-Iearly -Xclang -iquote -Xclang none", "src/main/include/x.h", true),
                Arguments.of("#include \"x.h\"", "-iquote early", "early/x.h", true),
                Arguments.of("", "--imacros=x.h", "x.h", true));
    }

    @ParameterizedTest
    @MethodSource("lookups")
    void aNewFileThatWouldBeFoundRebuilds(String text, String arguments, String file, boolean understood) {
        arguments((arguments + " -Ilate").strip());
        project.source("a.hip", text + "\n" + function("a", "V")).build();
        assertThat(project.ir().body("a")).contains("ret i32 1");
        assertThat(project.build().ran("compile")).hasSize(understood ? 0 : 1);

        project.write(file, "#define V 2\n").build();

        assertThat(project.ir().body("a")).contains("ret i32 2");
    }

    @Test
    void aFileThatAnOverlayLeadsToIsNeverTakenForUnchanged() {
        String overlay = "{'version': 0, 'roots': [{'name': '" + project.path("late/x.h")
                + "', 'type': 'file', 'external-contents': '" + project.path("%s") + "'}]}";
        arguments("-Ilate -ivfsoverlay overlay.yaml");
        project.source("a.hip", "#include <x.h>\n" + function("a", "V"))
                .write("one.h", "#define V 3")
                .write("overlay.yaml", overlay.replace("%s", "one.h"))
                .build();

        assertThat(project.build().ran("compile")).hasSize(1);
        assertThat(project.ir().body("a")).contains("ret i32 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ln -sfn two late",
                "mv one old; mv two one",
                "ln -sfn ../two/x.h one/x.h",
                "mv one old; mv two one; touch one/new"
            })
    void aFolderThatIsSwappedDuringACompileLeavesNoStaleResult(String swap) throws IOException {
        project.delete("late")
                .write("one/x.h", "#define V 1")
                .write("two/x.h", "#define V 2")
                .write("once", "");
        Files.createSymbolicLink(project.path("late"), Path.of("one"));
        project.source("a.hip", "#include <x.h>\n" + function("a", "V"))
                .property("rocm.clang", project.script("clang++", Llvm.any().bin() + """
                        /clang++ "$@" || exit
                        case "$*" in *a.hip*) if [ -f once ]; then rm once; SWAP; fi;; esac
                        """.replace("SWAP", swap)));
        assertThat(project.build().warnings()).anyMatch(line -> line.contains("late/x.h changed during"));

        project.build();

        assertThat(project.ir().body("a")).contains("ret i32 2");
    }

    @Test
    void aFileThatATestKernelsAssemblyIncludesIsReadAgain() {
        project.source("a.hip", function("a", 1)).write("src/test/hip/k.hip", """
                extern "C" __attribute__((global)) void run() {
                  asm volatile(".pushsection .rodata\\n.incbin \\"d.bin\\"\\n.popsection");
                }""");

        for (String content : List.of("first-content", "other-content")) {
            project.write("d.bin", content).run("test");
            assertThat(project.output("test/gfx90a_co5/k.hsaco"))
                    .content(ISO_8859_1)
                    .contains(content);
        }
    }

    private void arguments(String words) {
        project.configure(
                "<compilerArguments><arg>" + words.replace(" ", "</arg><arg>") + "</arg></compilerArguments>");
    }
}
