package dev.rocmbitcode.pipeline.clang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** C, C++ and OpenCL C, alone and mixed with HIP. */
class LanguagesTest {
    @TempDir
    Path temporary;

    private Project project(Llvm llvm, String language) {
        return new Project(temporary, llvm).property("rocm.language", language);
    }

    static Stream<Arguments> sources() {
        return Llvm.each().stream()
                .flatMap(llvm -> Stream.of(
                        Arguments.of(
                                llvm,
                                "C",
                                "c/a.c",
                                "#include <stdint.h>\nint32_t f(int32_t class) { return class * sizeof('x'); }"),
                        Arguments.of(
                                llvm,
                                "cpp",
                                "cpp/a.cc",
                                "template <int N> int g(int x) { return x * N; }\nextern \"C\" int f(int x) { return g<4>(x); }"),
                        Arguments.of(
                                llvm,
                                "OpenCL",
                                "opencl/a.cl",
                                "int f(int x) { int4 v = x; return v.x + v.y + v.z + v.w; }")));
    }

    @ParameterizedTest
    @MethodSource("sources")
    void aSourceGivesTheCodeOfPlainClang(Llvm llvm, String language, String file, String text) {
        Project project = project(llvm, language).write("src/main/" + file, text);

        assertThat(project.build().warnings()).isEmpty();

        Ir plain = new Ir(llvm.run(
                project.path(""),
                "clang",
                List.of(
                        "--target=amdgcn-amd-amdhsa",
                        "-mcpu=gfx90a",
                        "-nogpulib",
                        "-nostdlibinc",
                        "-O3",
                        "-emit-llvm",
                        "-S"),
                "src/main/" + file,
                "-o",
                "-"));
        assertThat(project.ir().code("f")).contains("shl").isEqualTo(plain.code("f"));
        assertThat(llvm.visibleSymbols(project.library())).containsExactly("f");
        assertThat(project.ir().text()).contains("\"target-cpu\"=\"gfx90a\"");
        assertThat(project.build().commands()).isEmpty();
    }

    @ParameterizedTest
    @EachLlvm
    void builtInFunctionsComeFromTheDeviceLibrariesOrAreImports(Llvm llvm) {
        Project project = project(llvm, "opencl")
                .write("src/main/opencl/a.cl", "float f(float x) { return sin(x) + get_local_id(0); }");
        project.build();
        assertThat(project.ir().text())
                .contains("llvm.amdgcn.workitem.id.x")
                .doesNotContain("declare float @_Z", "declare hidden");
        assertThat(imports(project)).isEqualTo("[]");

        project.property("rocm.deviceLibraries", "external").build();
        assertThat(imports(project)).isEqualTo("[\"_Z12get_local_idj\",\"_Z3sinf\"]");

        assertThat(project.write(
                                "src/main/opencl/b.cl",
                                "__attribute__((overloadable)) int mine(int); int g() { return mine(1); }")
                        .failure())
                .contains("mine(int), used by g");
    }

    private static String imports(Project project) {
        return project.manifest()
                .getAsJsonArray("libraries")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("files")
                .get(0)
                .getAsJsonObject()
                .get("imports")
                .toString();
    }

    @ParameterizedTest
    @EachLlvm
    void aLibraryMixesAllLanguagesAndEachSetHasItsOwnArguments(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .source("a.hip", """
                        extern "C" __device__ int in_c(), in_cxx(), in_cl(), in_ir();
                        #ifdef OWN
                        #error a set's argument has leaked
                        #endif
                        extern "C" __device__ int all() { return in_c() + in_cxx() + in_cl() + in_ir() + SHARED; }
                        """)
                .write("src/main/c/b.c", "int in_c(void) { return OWN + SHARED; }")
                .write(
                        "src/main/cpp/c.cpp",
                        "extern \"C\" int in_cxx() { return __cplusplus / 100 == 2020 ? 200 : 0; }")
                .write("src/main/opencl/d.cl", "int in_cl() { return max(OWN, 7); }")
                .write("ir/more/e.ll", "define i32 @in_ir() { ret i32 40000 }")
                .configure("""
                        <exports>all</exports>
                        <compilerArguments><arg>-std=c++20</arg><arg>-DSHARED=1</arg></compilerArguments>
                        <prebuilt><file>ir/**/*.ll</file></prebuilt>
                        <sourceSets>
                          <sourceSet><language>c</language><compilerArguments><arg>-DOWN=10</arg></compilerArguments></sourceSet>
                          <sourceSet><language>c++</language></sourceSet>
                          <sourceSet><language>opencl</language><compilerArguments><arg>-DOWN=3000</arg></compilerArguments></sourceSet>
                        </sourceSets>""");

        assertThat(project.build().warnings()).isEmpty();

        assertThat(project.ir().body("all")).contains("ret i32 43212");
        assertThat(project.read("target/rocm-bitcode/compile_commands.json")).contains("-DOWN=10", "\"cl\"", "c.cpp");
        assertThat(project.write("src/main/c/b.c", "int in_c(void) { return 0; }")
                        .build()
                        .ran("compile"))
                .containsExactly("compile b.c gfx90a");
    }

    @Test
    void aGlobOfTheSourcesMayTakeIrFiles() {
        Project project = project(Llvm.any(), "c")
                .write("src/main/c/a.c", "int g(void); int f(void) { return g(); }")
                .write("src/main/c/g.ll", "define i32 @g() { ret i32 5 }")
                .configure("<includes><include>*.c</include><include>*.ll</include></includes>");

        project.build();

        assertThat(project.ir().body("f")).contains("ret i32 5");
        assertThat(project.configure("<prebuilt><file>ir/*.ll</file></prebuilt>")
                        .failure())
                .contains("'ir/*.ll' in <prebuilt> matches no file");
    }

    @Test
    void aDeclarationMayLackOnlyParametersThatAreNeverRead() {
        String definition = "target triple = \"amdgcn-amd-amdhsa\"\ndefine i32 @g(i32 %a, i32 %b) { ret i32 USED }";
        Project project = project(Llvm.any(), "c")
                .write("src/main/c/a.c", "int g(int); int f(void) { return g(5); }")
                .configure("<prebuilt>g.ll</prebuilt>");

        assertThat(project.write("g.ll", definition.replace("USED", "%a"))
                        .build()
                        .warnings())
                .singleElement()
                .asString()
                .contains("which they do not read: g.");
        assertThat(project.ir().body("f")).contains("ret i32 5");

        assertThat(project.write("g.ll", definition.replace("USED", "%b")).failure())
                .contains("do not agree");
    }

    @ParameterizedTest
    @CsvSource({"c, c/a.c", "c++, cpp/a.cpp", "opencl, opencl/a.cl"})
    void anExportHeaderNeedsNoDeviceAttribute(String language, String file) {
        Project project = project(Llvm.any(), language)
                .property("rocm.exportHeaders", "api.h")
                .write("src/main/include/api.h", "int shown(int x);\nstatic inline int helper(int x) { return x; }\n")
                .write(
                        "src/main/" + file,
                        "#include <api.h>\nint other(int x) { return x; }\nint shown(int x) { return other(helper(x)); }");

        project.build();

        assertThat(Llvm.any().visibleSymbols(project.library()))
                .singleElement()
                .asString()
                .contains("shown");
        assertThat(project.write("src/main/include/api.h", "int shown(int), helper(int), absent(int);")
                        .failure())
                .contains("absent");
    }

    @ParameterizedTest
    @EachLlvm
    void openClsHeaderIsPrecompiledAndTheCodeIsTheSame(Llvm llvm) {
        Project project = project(llvm, "opencl")
                .configure(
                        "<compilerArguments><arg>-cl-no-stdinc</arg><arg>-Xclang</arg><arg>-finclude-default-header</arg></compilerArguments>");
        project.write("src/main/opencl/halves.h", "#pragma once\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
        for (int i = 0; i < 3; i++) {
            project.write(
                    "src/main/opencl/f" + i + ".cl",
                    "#include \"halves.h\"\nhalf f" + i + "(half x) { return fabs(x) * x + " + i + "; }");
        }

        assertThat(project.build().commands())
                .filteredOn(command -> command.contains(".cl -o"))
                .hasSize(3)
                .allMatch(command -> command.contains("-include-pch"));
        String precompiled = project.ir().text();

        project.property("rocm.precompiledHeaders", "false").build();
        assertThat(project.ir().text()).isEqualTo(precompiled);
    }

    @Test
    void aFileThatAHipLibraryLeavesOutIsNamedWhenItIsMissed() {
        Project project =
                new Project(temporary, Llvm.any()).bare().write("src/main/c/only.c", "int g(void) { return 1; }");
        assertThat(project.failure()).contains("has no sources", "src/main/c/only.c", "<language>c</language>");

        project.source("a.hip", "extern \"C\" __device__ int g(); __device__ int f() { return g(); }")
                .source("util.cl", "int h() { return 1; }");
        assertThat(project.failure())
                .contains("g, used by f()", "src/main/c/only.c", "src/main/hip/util.cl", "<language>opencl</language>");
        assertThat(project.property("rocm.exports", "h").failure()).contains("'h' matches nothing", "util.cl");
        assertThat(project.source("a.hip", "not HIP").failure()).doesNotContain("util.cl");
    }

    @Test
    void whatASetCannotDoForItselfIsNotSilent() {
        Project project = project(Llvm.any(), "c")
                .property("rocm.gpuTargets", "gfx1030")
                .write("src/main/c/a.c", "int f(void) { return 1; }");
        String set =
                "<sourceSet><includes>%s</includes><compilerArguments><arg>%s</arg></compilerArguments></sourceSet>";
        UnaryOperator<String> sets = inner -> "<sourceSets>" + inner + "</sourceSets>";

        assertThat(project.configure(sets.apply(set.formatted("a.c", "-O1")))
                        .build()
                        .warnings())
                .singleElement()
                .asString()
                .contains("optimizer has no effect");
        assertThat(project.configure(sets.apply(set.formatted("*.x", "-DA")))
                        .build()
                        .warnings())
                .singleElement()
                .asString()
                .contains("has no c file");
        assertThat(project.configure(sets.apply(set.formatted("a.c", "-mwavefrontsize64")))
                        .failure())
                .contains("one wave size");
        assertThat(project.configure(sets.apply(set.formatted("a.c", "-DA") + set.formatted("*.c", "-DB")))
                        .failure())
                .contains("a.c is in two source sets");
        assertThat(project.configure("<language>fortran</language>").failure()).contains("hip, c, c++, opencl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        #include <cmath>                                                                 | no C or C++ library on the GPU
        int g(int x) { return x; } int f(int x) { static int first = g(x); return first; } | -fno-threadsafe-statics
        namespace n { extern const int __oclc_ISA_version; int f() { return __oclc_ISA_version; } } | Declare it extern "C"
        """)
    void whatPlainCxxLacksOnAGpuHasARemedy(String source, String remedy) {
        assertThat(project(Llvm.any(), "c++")
                        .write("src/main/cpp/a.cpp", source)
                        .failure())
                .contains(remedy);
    }

    @Test
    void cGetsCflagsWithoutTheHostsHardening() {
        Project project = project(Llvm.any(), "c")
                .environment("CFLAGS", "-DN=3 -fstack-protector-strong -fcf-protection")
                .environment("CXXFLAGS", "-DN=4 -std=c++20")
                .write("src/main/c/a.c", "int f(void) { return N; }");

        assertThat(project.build().warnings()).isEmpty();

        assertThat(project.ir().text()).contains("ret i32 3").doesNotContain("sspstrong");
    }

    @Test
    void aHostLibraryCallsALibraryInC() {
        Project project = project(Llvm.V15, "c")
                .configure("<compilerArguments><arg>-std=c11</arg><arg>-DVALUE=4242</arg></compilerArguments>")
                .write("src/main/c/a.c", "int f(void) { return VALUE; }")
                .write(
                        "src/main/host/host.hip",
                        "#include <hip/hip_runtime.h>\n" + Kernels.calling("f") + "static_assert(VALUE == 4242);");

        project.run("host-library");

        assertThat(CodeObject.inProgram(Llvm.V15, project.output("host/libdemo.so"), "gfx90a")
                        .assembly("run"))
                .contains("0x1092");
    }
}
