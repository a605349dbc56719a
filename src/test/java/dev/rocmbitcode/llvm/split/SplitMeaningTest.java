package dev.rocmbitcode.llvm.split;

import static dev.rocmbitcode.testing.Hip.include;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A library that is optimized in pieces has the symbols, the calls and the size of one that is optimized whole. */
class SplitMeaningTest {
    /** Every export uses all of this, so every piece does. */
    private static final String SHARED = """
            #include <hip/hip_runtime.h>
            #include <cassert>
            #include "heavy.h"
            static __device__ unsigned counter;
            static __device__ int verbose = 0;
            static __device__ unsigned table[4] = {2, 3, 5, 7};
            inline __device__ unsigned inlineVariable = 1;
            __device__ unsigned hostVisible;
            extern "C" __device__ unsigned neverDefined();
            extern "C" __device__ __attribute__((weak)) unsigned hook(unsigned x) { return x; }
            static __device__ unsigned twice(unsigned x) { return 2 * x; }
            static __device__ unsigned thrice(unsigned x) { return 3 * x; }
            __device__ unsigned (*chosen)(unsigned) = twice;
            struct Shape { __device__ Shape(unsigned); __device__ virtual unsigned area(); unsigned side; };
            __device__ Shape::Shape(unsigned x) : side(x) {}
            __device__ unsigned Shape::area() { return side * side; }
            static __device__ __noinline__ unsigned outOfLine(unsigned x) { assert(x != 77); return x ^ counter++; }
            static __device__ unsigned fibonacci(unsigned x) { return x < 2 ? x : fibonacci(x - 1) + fibonacci(x - 2); }
            static __device__ unsigned flagged(unsigned x) { return verbose ? neverDefined() : x; }
            #define FOUR(code) code code code code
            static __device__ unsigned tooLargeToInline(unsigned x) { FOUR(FOUR(FOUR(FOUR(x = x * x ^ x >> 3;)))) return x; }
            static __device__ unsigned shared(unsigned x, Shape* shape) {
              __shared__ unsigned scratch[64];
              scratch[x % 64] = x;
              __syncthreads();
              asm volatile("s_nop 0");
              return scratch[0] + table[x % 4] + inlineVariable++ + hostVisible + hook(x) + (chosen == thrice)
                  + Shape(x).area() + shape->area() + outOfLine(x) + fibonacci(x);
            }
            __device__ Shape* shape;
            """;

    private static final String PREBUILT = """
            module asm ".set answer, 42"
            $group = comdat any
            @ready = linkonce_odr addrspace(1) global i32 0, comdat($group)
            @llvm.global_ctors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
            @other_name = alias i32 (), ptr @group
            define internal void @start() {
              store volatile i32 1, ptr addrspace(1) @ready
              ret void
            }
            define weak_odr i32 @group() comdat {
              %1 = load i32, ptr addrspace(1) @ready
              ret i32 %1
            }
            """;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void piecesKeepOneCopyOfAllThatHasAnIdentity(Llvm llvm) {
        Project project = library(llvm)
                .write(
                        "src/test/hip/use.hip",
                        """
                extern "C" __device__ unsigned light1(unsigned), use1(unsigned), use70(unsigned);
                """ + Kernels.kernel("small", "light1(*out)")
                                + Kernels.kernel("large", "use1(*out) + use70(1)"));

        Ir split = optimizedInPieces(project, "build");
        assertThat(split.text())
                .containsOnlyOnce("module asm")
                .contains("$group = comdat any", "@llvm.global_ctors = appending")
                .doesNotContain("neverDefined", "rocm.bitcode");
        assertThat(split.definition("hook")).contains(" weak ");
        assertThat(split.definition("_ZL6thricej")).contains(" internal ").doesNotContain("unnamed_addr");
        project.run("test");
        List<String> resources = resources(llvm, project);

        project.property("rocm.splitOptimization", "false").run("test");
        Ir whole = project.ir();
        assertThat(definitions(split)).isEqualTo(definitions(whole));
        for (String function : List.of("use0", "use41", "use79", "light0")) {
            assertThat(split.calls(function)).isEqualTo(whole.calls(function));
            assertThat(split.body(function).lines().count())
                    .isCloseTo(whole.body(function).lines().count(), withinPercentage(2));
        }
        // The device libraries' printf is shared by the pieces, and so does not learn its constant arguments.
        assertThat(split.instructions()).isCloseTo(whole.instructions(), withinPercentage(10));
        assertThat(resources).isNotEmpty().isEqualTo(resources(llvm, project));
    }

    @ParameterizedTest
    @EachLlvm
    void debugInformationIsAsInTheWholeLibrary(Llvm llvm) {
        Project project = library(llvm).property("rocm.buildType", "RelWithDebInfo");

        Ir split = optimizedInPieces(project, "build");
        project.property("rocm.splitOptimization", "false").build();

        Ir whole = project.ir();
        for (String node : List.of(
                "DICompileUnit(",
                "DISubprogram(name: \"shared\"",
                "DIGlobalVariable(name: \"scratch\"",
                "DIImportedEntity(",
                "DICompositeType(tag: DW_TAG_structure_type, name: \"Shape\"")) {
            assertThat(count(split, node)).as(node).isPositive().isEqualTo(count(whole, node));
        }
        assertThat(split.definition("use41")).contains("!dbg");
        assertThat(split.body("use41")).contains("!dbg", "dbg" + (llvm.major() < 19 ? ".value" : "_value"));
        assertThat(split.definition("_ZL7counter")).contains("!dbg");
    }

    @Test
    void noPieceReliesOnAnAlignmentThatTheVariableLacks() {
        Project project = LargeLibrary.in(new Project(temporary, Llvm.any()).bare())
                .write("extra.ll", """
                        @words = internal addrspace(1) global [4 x i32] zeroinitializer, align 4
                        define <4 x i32> @all_words() {
                          %1 = load <4 x i32>, ptr addrspace(1) @words, align 4
                          ret <4 x i32> %1
                        }
                        define void @set_word(i32 %0) {
                          store i32 %0, ptr addrspace(1) @words, align 4
                          ret void
                        }
                        """)
                .configure("<prebuilt><file>extra.ll</file></prebuilt>");

        Ir ir = optimizedInPieces(project, "build");

        assertThat(ir.body("all_words")).contains("@words, align 4");
        assertThat(ir.definition("words")).contains(" internal ").endsWith("align 4");
    }

    @Test
    void aCallBehindAFlagThatNothingSetsNeedsNoDefinition() {
        Project project =
                LargeLibrary.in(new Project(temporary, Llvm.any()).bare()).source("a.hip", """
                        struct Settings { int level; __device__ bool verbose() const { return level > 0; } };
                        static __device__ Settings settings;
                        extern "C" __device__ void absent();
                        extern "C" __device__ int quiet() { if (settings.verbose()) absent(); return 1; }
                        """);

        assertThat(optimizedInPieces(project, "build").text()).doesNotContain("absent");
    }

    @Test
    void exportsThatReturnTheAddressesOfEqualConstantsKeepTheirOwn() {
        Project project = LargeLibrary.in(new Project(temporary, Llvm.any()).bare())
                .source("a.hip", """
                        static __device__ const int unnamed_addr_a[2] = {1, 2}, unnamed_addr_b[2] = {1, 2};
                        extern "C" __device__ const int* a() { return unnamed_addr_a; }
                        extern "C" __device__ const int* b() { return unnamed_addr_b; }
                        """)
                .write("extra.ll", """
                        @c_unnamed_addr = internal addrspace(4) constant i32 1
                        @d_unnamed_addr = internal addrspace(4) constant i32 1
                        define ptr addrspace(4) @c() { ret ptr addrspace(4) @c_unnamed_addr }
                        define ptr addrspace(4) @d() { ret ptr addrspace(4) @d_unnamed_addr }
                        """)
                .configure("<prebuilt><file>extra.ll</file></prebuilt>");

        Ir ir = optimizedInPieces(project, "build");

        assertThat(ir.body("a")).contains("unnamed_addr_a");
        assertThat(ir.body("b")).contains("unnamed_addr_b");
        assertThat(ir.body("c")).contains("@c_unnamed_addr");
        assertThat(ir.body("d")).contains("@d_unnamed_addr");
    }

    /** Clang gives each partly filled element a type of its own, so the table's type has more than a megabyte. */
    @Test
    void aTableWithAHugeTypeIsSplit() {
        Project project = LargeLibrary.in(new Project(temporary, Llvm.any()).bare())
                .source(
                        "a.hip",
                        "struct Row { int key; int values[40]; };\n__device__ Row rows[] = {"
                                + "{1, {2}}, {3, {4, 5}},".repeat(20_000) + "};\n"
                                + "extern \"C\" __device__ int last() { return rows[39999].values[1]; }\n");

        Ir ir = optimizedInPieces(project, "build");

        assertThat(ir.definition("rows").indexOf("i32 1,")).isGreaterThan(1 << 20);
        assertThat(ir.body("last")).contains("load i32", "@rows");
    }

    @Test
    void aFunctionWithOneCallIsKeptOnceThoughItsCallerIsInlinedEverywhere() {
        Project project = new Project(temporary, Llvm.any())
                .bare()
                .source("heavy.h", LargeLibrary.HEAVY)
                .source(
                        "a.hip",
                        include("heavy.h")
                                + """
                        static __device__ __attribute__((target("gfx1030-insts,dot1-insts,gfx10-insts"))) unsigned apart(unsigned x) { return x / 7; }
                        static __device__ unsigned wrapper(unsigned x) { return apart(x); }
                        """.replace("gfx1030-insts,dot1-insts,", "")
                                + LargeLibrary.exports("f", 120, "wrapper(x)"));

        Ir ir = optimizedInPieces(project, "build");

        assertThat(ir.calls("f0")).containsExactly("_ZL5apartj").isEqualTo(ir.calls("f119"));
        assertThat(ir.text().lines().filter(line -> line.startsWith("define internal")))
                .hasSize(1);
    }

    @ParameterizedTest
    @EachLlvm
    void functionsThatDifferOnlyInNameStayApart(Llvm llvm) {
        String text = include("heavy.h") + """
                template <int N> __device__ __attribute__((noinline)) unsigned inner(unsigned x) { return x / 3; }
                template <int N> __device__ unsigned loop(unsigned x) { while (x % 7) x = heavy(x) + inner<N>(x); return x; }
                template <int N> __device__ unsigned counted(unsigned x) { static unsigned count; return count += x; }
                template <int N> __device__ void* own(unsigned x) { return (void*) inner<N>; }
                template <int N> __device__ float mixed(float* f, void* p) { *f = 1; *(typename Type<N>::is*) p = 0; return *f; }
                """;
        String types =
                "template <int N> struct Type { using is = int; }; template <> struct Type<1> { using is = char __attribute__((ext_vector_type(4))); };\n";
        for (int i = 0; i < 150; i++) {
            text += Stream.of(
                            "unsigned inner<%d>(unsigned)",
                            "unsigned loop<%d>(unsigned)",
                            "unsigned counted<%d>(unsigned)",
                            "void* own<%d>(unsigned)",
                            "float mixed<%d>(float*, void*)")
                    .map(instance -> "template __device__ " + instance + ";\n")
                    .collect(joining())
                    .replace("%d", String.valueOf(i));
        }
        Project project = new Project(temporary, llvm)
                .bare()
                .source("heavy.h", LargeLibrary.HEAVY)
                .source("a.hip", types + text);

        Ir split = optimizedInPieces(project, "build");
        project.property("rocm.splitOptimization", "false").build();

        Ir whole = project.ir();
        assertThat(definitions(split)).isEqualTo(definitions(whole));
        for (String function :
                List.of("_Z4loopILi%dEEjj", "_Z7countedILi%dEEjj", "_Z3ownILi%dEEPvj", "_Z5mixedILi%dEEfPfPv")) {
            for (int i : List.of(0, 1, 77, 149)) {
                assertThat(split.code(function.formatted(i))).isEqualTo(whole.code(function.formatted(i)));
                assertThat(split.definition(function.formatted(i))).contains("weak_odr", " comdat");
            }
        }
    }

    private Project library(Llvm llvm) {
        return new Project(temporary, llvm)
                .source("heavy.h", LargeLibrary.HEAVY)
                .source(
                        "a.hip",
                        SHARED
                                + LargeLibrary.exports(
                                        "use", 80, "shared(x, shape) + (N % 20 ? 0 : tooLargeToInline(x) + flagged(x))")
                                + LargeLibrary.exports("light", 2, "0"))
                .write("extra.ll", PREBUILT)
                .configure("<prebuilt><file>extra.ll</file></prebuilt><imports>neverDefined</imports>");
    }

    /** Builds, and makes sure that the result is the joined pieces and not a second try on the whole. */
    static Ir optimizedInPieces(Project project, String goal) {
        Run run = project.run(goal);
        assertThat(run.ran("optimize piece")).hasSizeGreaterThan(2);
        assertThat(run.commands())
                .filteredOn(command -> command.contains("joined.ll"))
                .isNotEmpty();
        // The action that falls back on the whole says so in a warning.
        String optimize = "optimize demo gfx90a";
        assertThat(run.ran()).contains(optimize);
        assertThat(run.warnings()).noneMatch(warning -> warning.contains(optimize));

        // The split got the module from the stage before it. Reading it from the file must give the same pieces and
        // bytes.
        Map<String, String> results = project.results();
        Run again = project.delete("target/rocm-bitcode/obj/demo/gfx90a/optimized.bc")
                .property("rocm.cache", false)
                .run(goal);
        assertThat(again.ran()).containsExactly("split demo gfx90a", optimize);
        assertThat(project.property("rocm.cache", true).results()).isEqualTo(results);
        return project.ir();
    }

    /** The name, the linkage and the kind of each function, mutable variable and alias. */
    static List<String> definitions(Ir ir) {
        return Pattern.compile(
                        "(?m)^define (internal |weak |weak_odr |linkonce_odr )?[^@]*(@[\\w.]+)|^(@[\\w.]+ = (?:internal |weak_odr |linkonce_odr )?).*? (global|alias) ")
                .matcher(ir.text())
                .results()
                .map(match -> match.group(2) != null
                        ? match.group(2) + " " + match.group(1)
                        : match.group(3) + match.group(4))
                .sorted()
                .toList();
    }

    private static List<String> resources(Llvm llvm, Project project) {
        return new CodeObject(
                        llvm,
                        project.output("test/" + Kernels.codeObjects(project).get(0)))
                .notes()
                .lines()
                .filter(line -> line.matches(".*\\.([sv]gpr_count|(private|group)_segment_fixed_size):.*"))
                .toList();
    }

    private static long count(Ir ir, String text) {
        return ir.text().lines().filter(line -> line.contains(text)).count();
    }
}
