package dev.rocmbitcode.feature.test.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Structures behind pointers, which the IR types of the exports do not show. */
class LayoutsTest {
    private static final String HEADER = """
            namespace lib {
            struct Base { int tag; };
            struct Inner { int a; float b; };
            struct Node : Base { Node* next; Inner* inner[2]; union { int x; float y; }; unsigned bits : 3; static int count; };
            }
            typedef struct { short first, second; } Pair;
            struct Handle;
            struct Table { double rows[2]; };
            template <class T> struct Secret;
            struct Open { int reserved[3]; union { long wide; }; float* data; Secret<int>* secret; };
            """;

    private static final String SOURCE = """
            #include "api.h"
            struct Handle { int secret; };
            template <class T> struct Secret { int secret; };
            extern "C" __device__ int open_it(Open* open) { return sizeof(*open->secret); }
            extern "C" __device__ int walk(const lib::Node& node, Handle* handle) { return 0; }
            extern "C" __device__ Pair* pair() { return nullptr; }
            __device__ Table* table;
            """;

    @TempDir
    Path temporary;

    private Project released(Llvm llvm) throws IOException {
        Project project = new Project(temporary, llvm)
                .bare()
                .write("src/main/include/api.h", HEADER)
                .source("a.hip", SOURCE)
                .define("rocm.skipSuites", "exports");
        project.run("package");
        Files.copy(project.path("target/demo-1.jar"), project.path("old.jar"));
        return project.define("rocm.apiBaseline", "old.jar").define("rocm.baseline", "old.jar");
    }

    @ParameterizedTest
    @EachLlvm
    void eachChangeThatACallerMeetsIsABreakThoughTheCodeIsTheSame(Llvm llvm) throws IOException {
        Project project = released(llvm);
        project.write(
                "src/main/include/api.h",
                HEADER.replace("int a; float b;", "float b; int a;")
                        .replace("int tag;", "float tag;")
                        .replace("bits : 3", "bits : 4")
                        .replace("first, second", "first")
                        .replace("float* data", "double* data")
                        .replace("int reserved", "alignas(16) int reserved")
                        .replace("double rows[2];", "double rows[2]; char more;"));

        assertThat(project.failure("test"))
                .contains(
                        "The layout of 'lib::Inner' changed in libdemo_gfx90a.bc, for 'walk':\n    a changed from int at offset 0 to int at offset 4",
                        "data changed from float* at offset 24 to double* at offset 24",
                        "alignof changed from 8 bytes to 16 bytes",
                        "tag changed from int at offset 0 to float at offset 0",
                        "bits changed from unsigned int (3 bits) at offset 36 to unsigned int (4 bits) at offset 36",
                        "'Pair' changed in libdemo_gfx90a.bc, for 'pair':\n    sizeof changed from 4 bytes to 2 bytes\n    second was removed",
                        "for 'table':\n    sizeof changed from 16 bytes to 24 bytes\n    more was added, as char at offset 16");
        project.run("compare");
        assertThat(project.read("target/rocm-bitcode/compare.md"))
                .contains(
                        "5 structures with another layout",
                        "### Layout of `lib::Inner`",
                        "| `b` | `float at offset 4` | `float at offset 0` |");
    }

    @Test
    void otherNamesAndTheInsideOfAHandleAreNoBreak() throws IOException {
        Project project = released(Llvm.any());
        project.write(
                        "src/main/include/api.h",
                        "\n\n"
                                + HEADER.replace("Inner", "Renamed")
                                        .replace("Base", "Root")
                                        .replace("int a;", "unsigned alpha;")
                                        .replace("static int count;", "void method();")
                                        .replace("int reserved[3];", "int flags, reserved[2];")
                                        .replace("long wide;", "long wide; char narrow;")
                                        .replace("struct Open {", "struct Empty {};\nstruct alignas(8) Open : Empty {")
                                        .replace("float* data", "void* data"))
                .source("a.hip", SOURCE.replace("int secret;", "long more, secret;"));

        assertThat(project.run("test").text()).contains("Failures: 0").doesNotContain("holds no layouts");
    }

    @Test
    void aStructureIsFoundInAnotherSourceInASystemTemplateAndInAManagedVariable() throws IOException {
        String header = """
                #include <array>
                struct Far { int a; float b; };
                struct Element { int a; float b; };
                struct Holder { std::array<Element, 2> elements; std::array<int, 4> numbers; };
                struct Shared { int a; float b; };
                """;
        Project project = new Project(temporary, Llvm.any())
                .lean()
                .write("src/main/include/all.h", header)
                .define("rocm.skipSuites", "exports")
                .source("a.hip", """
                        struct Far;
                        __device__ int inner(void*);
                        extern "C" __device__ int outer(Far* far) { return inner(far); }
                        """)
                .source("b.hip", """
                        #include "all.h"
                        __device__ int inner(void* far) { return static_cast<Far*>(far)->a; }
                        extern "C" __device__ void hold(Holder*) {}
                        __managed__ Shared shared;
                        """);
        project.run("package");
        Files.copy(project.path("target/demo-1.jar"), project.path("old.jar"));
        project.define("rocm.apiBaseline", "old.jar")
                .write(
                        "src/main/include/all.h",
                        header.replace("int a; float b;", "int b; float a;").replace("<int, 4>", "<float, 4>"));

        assertThat(project.failure("test"))
                .contains(
                        "'Far' changed",
                        "'Element' changed",
                        "'Shared' changed",
                        "numbers changed from std::array<int, 4");
        assertThat(project.property("rocm.gpuTargets", "gfx1030").run("test").warnings())
                .singleElement()
                .asString()
                .contains("Not compared: The layouts on 'gfx1030'");
    }

    @Test
    void aBundleWithoutLayoutsIsStillPublishedAndSaysSoAsABaseline() throws IOException {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .configure("<optimization>s</optimization>")
                .source("a.hip", "#ifndef __OPTIMIZE_SIZE__\n#error only for size\n#endif\n" + Hip.function("f", 1));

        assertThat(project.run("package").warnings())
                .singleElement()
                .asString()
                .contains("holds no layouts", "only for size");
        assertThat(project.define("rocm.recordLayouts", false).run("package").commands())
                .isEmpty();
        Files.copy(project.path("target/demo-1.jar"), project.path("old.jar"));
        assertThat(project.define("rocm.apiBaseline", "old.jar").run("test").text())
                .contains("The API baseline holds no layouts", "Failures: 0");
    }
}
