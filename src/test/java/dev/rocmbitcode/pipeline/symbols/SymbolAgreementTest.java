package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolAgreementTest {
    private static final String MACROS = """
            #define X extern "C" __device__
            #define SHARED __attribute__((shared))
            #define CONSTANT __attribute__((constant))
            #define KERNEL extern "C" __attribute__((global))
            """;

    /** Each line is a symbol, what one source says of it, and what another does. */
    private static final String CONFLICTS = """
            count    | X float count(float a, float b) { return a; }      | X int count(int);
            result   | X float result() { return 1; }                     | X int result();
            none     | X void none(int) {}                                | X void none();
            sign     | X void sign(signed char) {}                        | X void sign(unsigned char);
            large    | struct L { int a[30]; }; X void large(L) {}        | struct L { int a[40]; }; X void large(L);
            returned | struct R { int a[30]; }; X R returned() { return {}; } | struct R { float a[30]; }; X R returned();
            launch   | KERNEL void launch() {}                            | X void launch();
            kind     | X int kind() { return 1; }                         | extern __device__ int kind;
            data     | __device__ int data;                               | X int data();
            type     | __device__ float type;                             | extern __device__ int type;
            wide     | __device__ int wide;                               | extern __device__ long wide;
            length   | __device__ int length[4];                          | extern __device__ int length[8];
            element  | __device__ float element[100] = {1};               | extern __device__ int element[];
            fields   | struct F { int a; float b; }; __device__ F fields; | struct F { float a; int b; }; extern __device__ F fields;
            lds      | SHARED int lds;                                    | extern __device__ int lds;
            fixed    | CONSTANT int fixed;                                | extern __device__ int fixed;
            hook     | X __attribute__((weak)) int hook() { return 1; }   | X long hook() { return 2; }
            imported | X int imported(int); __device__ int i() { return imported(1); } | X int imported(long);
            """;

    private static final String LEGAL = """
            open     | __device__ int open[3] = {1, 2, 3};                | extern __device__ int open[];
            rows     | __device__ int rows[50][4] = {{1}};                | extern __device__ int rows[][4];
            sparse   | __device__ int sparse[100] = {1};                  | extern __device__ int sparse[100];
            hidden   | struct H { int a, b; }; __device__ H hidden;       | struct H; extern __device__ H hidden;
            many     | struct M { int a, b; }; __device__ M many[3];      | struct M; extern __device__ M many[3];
            some     | struct S { int a, b; }; __device__ S some[3];      | struct S; extern __device__ S some[];
            either   | union U { long l; float f; }; __device__ U either = {.f = 1}; | union U { long l; float f; }; extern __device__ U either;
            bits     | struct B { int a : 3, b : 20; double d; }; __device__ B bits = {1, 2, 3}; | struct B { int a : 3, b : 20; double d; }; extern __device__ B bits;
            derived  | struct P { long a; char c; }; struct D : P { float f; }; __device__ D derived = {{1, 2}, 3}; | struct P { long a; char c; }; struct D : P { float f; }; extern __device__ D derived;
            tail     | struct T { int n; int a[]; }; __device__ T tail = {2, {1, 2}}; | struct T { int n; int a[]; }; extern __device__ T tail;
            limit    | extern __device__ const int limit = 5;             | extern __device__ const int limit;
            origin   | struct O { int x, y; }; extern __device__ const O origin = {1, 2}; | struct O { int x, y; }; extern __device__ const O origin;
            table    | CONSTANT float table[2] = {1, 2};                  | extern CONSTANT float table[2];
            pool     | extern SHARED float pool[]; __device__ float p() { return pool[0]; } | extern SHARED int pool[];
            partial  | struct I { int a[9]; }; X I partial(I i) { return i; } | struct I; X I partial(I);
            renamed  | struct A1 { float a, b, c; }; X A1 renamed(A1 a) { return a; } | struct A2 { float a, b, c; }; X A2 renamed(A2);
            big      | struct G { int a[30]; }; X int big(G g) { return g.a[1]; } | struct G { int a[30]; }; X int big(G);
            hints    | X int hints(int* __restrict__ p, const int& r) { return *p + r; } | X int hints(const int*, const int*) __attribute__((const));
            other    | X int real(int i) { return i; } X int other(int) __attribute__((alias("real"))); | X int other(int);
            own      | static __device__ float own; __device__ float* o() { return &own; } | __device__ long own;
            """;

    @TempDir
    Path temporary;

    private static List<String> column(String table, int index) {
        return table.lines().map(line -> line.split("\\|", -1)[index].strip()).toList();
    }

    private static String first(String table) {
        return MACROS + String.join("\n", column(table, 1));
    }

    private static String second(String table) {
        return MACROS
                + String.join("\n", column(table, 2))
                + column(table, 0).stream()
                        .map(name -> "\n__device__ void* use_" + name + "() { return (void*)&" + name + "; }")
                        .collect(Collectors.joining());
    }

    private Project module(String name, Llvm llvm) {
        return new Project(temporary, name, llvm).named(name).bare();
    }

    @ParameterizedTest
    @EachLlvm
    void everyDisagreementIsNamedWithBothSources(Llvm llvm) {
        Project project = module("demo", llvm).source("a.hip", first(CONFLICTS)).source("b.hip", second(CONFLICTS));

        String failure = project.failure();

        assertThat(failure.lines().filter(line -> line.matches("  \\w+")).map(String::strip))
                .as(failure)
                .containsExactlyInAnyOrderElementsOf(column(CONFLICTS, 0));
        assertThat(failure).contains("""
                          count
                            src/main/hip/a.hip defines it as the function float (float, float)
                            src/main/hip/b.hip declares it as the function i32 (i32)
                        """, "defines it as the __shared__ variable i32 of 4 bytes");
        assertThat(project.results()).isEmpty();
    }

    @ParameterizedTest
    @EachLlvm
    void whatTheLanguageAllowsBuildsWithNoProcessForAUnitButItsCompile(Llvm llvm) {
        Project project = module("demo", llvm).source("a.hip", first(LEGAL)).source("b.hip", second(LEGAL));

        Run run = project.build();

        assertThat(project.ir().text()).contains("@open = ", "@partial(");
        assertThat(run.commands())
                .filteredOn(line -> line.contains("units/src/main/hip/b.hip.bc"))
                .hasSize(1);
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void whatTheLanguageAllowsAlsoHoldsForADependencyFromAnOlderLlvm(Llvm llvm) {
        Project base = module("base", Llvm.V15).source("a.hip", first(LEGAL));
        base.build();
        Project app = module("app", llvm).dependsOn(base, "compile").source("b.hip", second(LEGAL));

        app.build();

        assertThat(app.manifest().toString()).contains("use_big", "\"imports\":[]");
    }

    @Test
    void aDependencyWhoseLlvmReturnsAStructureInAnotherWayIsRefused() {
        String declaration = MACROS + "struct G { int a[30]; }; X G make();";
        Project base = module("base", Llvm.V15).source("a.hip", declaration + "X G make() { return {1}; }");
        base.build();
        Project app = module("app", Llvm.V22)
                .dependsOn(base, "compile")
                .source("a.hip", declaration + "X int app() { return make().a[0]; }");

        assertThat(app.failure()).contains("test:base:1 (built with LLVM 15.0.6) defines it", "one toolchain");
    }

    @ParameterizedTest
    @EachLlvm
    void hostCodeMayReferToTheKernelOfAnotherSource(Llvm llvm) {
        String kernel = MACROS + "struct P { int* p; char c; }; KERNEL void start(int* out, P p, bool b)";
        Project project = module("demo", llvm)
                .source("a.hip", kernel + " { *out = b; }")
                .source("b.hip", kernel + "; void* host() { return (void*)start; }");

        project.build();

        assertThat(llvm.visibleSymbols(project.library())).containsExactly("start");
    }

    @Test
    void typedPointersAgreeWhateverTheyPointAt() {
        Project project = module("demo", Llvm.V15)
                .configure("<sourceSets/><prebuilt><file>a.ll</file><file>b.ll</file></prebuilt>")
                .write("a.ll", """
                        target triple = "amdgcn-amd-amdhsa"
                        %node = type { %node*, i32 }
                        define %node* @next(%node* %n) { ret %node* %n }
                        """)
                .write("b.ll", """
                        target triple = "amdgcn-amd-amdhsa"
                        %node = type opaque
                        declare i8* @next(%node*)
                        define i8* @call(%node* %n) {
                          %r = call i8* @next(%node* %n)
                          ret i8* %r
                        }
                        """);

        project.build();

        assertThat(Llvm.V15.visibleSymbols(project.library())).containsExactlyInAnyOrder("next", "call");
    }

    @Test
    void aPrebuiltFileIsHeldToTheSourcesButNotToTheirAttributes() {
        Project project = module("demo", Llvm.any())
                .configure("<prebuilt><file>p.ll</file></prebuilt>")
                .source("a.hip", MACROS + "X short twice(short x) { return 2 * x; }");
        String caller = "declare %s\ndefine ptr @address() { ret ptr @twice }\n";

        project.write("p.ll", caller.formatted("i16 @twice(i16)")).build();

        assertThat(project.write("p.ll", caller.formatted("void @twice()")).failure())
                .contains("a.hip defines it as the function i16 signext (i16 signext)")
                .contains("p.ll declares it as the function void ()");
    }

    @ParameterizedTest
    @CsvSource({"compile", "provided"})
    void aDependencyIsHeldToTheSourceThatDeclaresItsSymbol(String scope) {
        Project base = module("base", Llvm.any()).source("a.hip", function("next", 1) + function("helper", 2));
        base.build();
        Project app = module("app", Llvm.any())
                .dependsOn(base, scope)
                .property("rocm.exports", "app")
                .source("own.hip", MACROS + "X float helper(float x) { return x; }")
                .source("use.hip", MACROS + "X float next(), helper(float); X float app() { return helper(next()); }");

        assertThat(app.failure())
                .contains("src/main/hip/use.hip declares it as the function float ()")
                .contains("test:base:1 defines it as the function i32 ()")
                .doesNotContain("helper");
    }

    @Test
    void twoDefinitionsAreNamedWithTheirModules() {
        Project left = module("left", Llvm.any()).source("a.hip", "__device__ int twin(int) { return 1; }");
        Project right = module("right", Llvm.any()).source("a.hip", "__device__ int twin(int) { return 2; }");
        left.build();
        right.build();
        Project app = module("app", Llvm.any()).dependsOn(left, "compile");

        assertThat(app.source("a.hip", "__device__ int twin(int) { return 3; }").failure())
                .contains("twin(int) is defined in src/main/hip/a.hip and in test:left:1");
        assertThat(app.source("a.hip", function("app", 1))
                        .dependsOn(right, "runtime")
                        .failure())
                .contains("twin(int) is defined in test:left:1 and in test:right:1");
    }

    @Test
    void aDamagedPartIsNamedWithItsModule() throws IOException {
        Project base = module("base", Llvm.any()).source("a.hip", function("base", 1));
        base.run("package");
        Files.write(
                base.output("obj/base/gfx90a/internalized.bc"),
                Arrays.copyOf(Files.readAllBytes(base.output("obj/base/gfx90a/packed.bc")), 600));

        assertThat(module("app", Llvm.any())
                        .dependsOn(base, "compile")
                        .source("a.hip", function("app", 1))
                        .failure())
                .contains("test:base:1 is damaged");
    }
}
