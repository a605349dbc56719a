package dev.rocmbitcode.llvm.split;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Which pieces LLVM's linker takes as bitcode, and that the library is then the same as one that is optimized whole. */
class SplitLinkTest {
    /** The helpers are inlined, and leave a variable and a call of an export behind. */
    private static final String SHARED = include("heavy.h") + """
            static __device__ unsigned exchange(unsigned x) {
              static __attribute__((shared)) unsigned slots[64];
              slots[x % 64] = x;
              return slots[0];
            }
            extern "C" __device__ __attribute__((noinline)) unsigned apart(unsigned x) { return x / 7 + exchange(x); }
            extern "C" __device__ unsigned imported(unsigned);
            __device__ unsigned hostVisible;
            static __device__ unsigned helper(unsigned x) { return exchange(x) + apart(x) + imported(x) + hostVisible; }
            """;

    private static final int EXPORTS = 300;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void piecesThatNeedOnlyVisibleSymbolsAndSharedMemoryStayBitcode(Llvm llvm) {
        Project project = library(llvm, """
                static __device__ __attribute__((noinline)) unsigned own(unsigned x) { return x % 9; }
                """, "N == 5 ? own(x) + own(x + 1) : 0");

        Ir ir = sameAsWhole(project, 0, 0, "f0", "f5", "f299", "apart");

        assertThat(ir.definition("_ZZL8exchangejE5slots")).contains(" internal ", "addrspace(3)", "[64 x i32] undef");
        assertThat(ir.definition("_ZL3ownj")).contains(" internal ");
        assertThat(ir.calls("f299")).containsExactly("apart", "imported");
    }

    @ParameterizedTest
    @EachLlvm
    void aPieceThatNeedsAnotherInternalSymbolIsJoinedAsText(Llvm llvm) {
        Project project = library(llvm, """
                static __device__ unsigned count, neverSet;
                static __device__ __attribute__((noinline)) unsigned rare(unsigned x) { return count += x + neverSet; }
                """, "N % 150 ? 0 : rare(x)");

        Ir ir = sameAsWhole(project, 1, 3, "f1", "f151", "apart");

        assertThat(ir.calls("f0")).contains("_ZL4rarej").isEqualTo(ir.calls("f150"));
        assertThat(ir.text()).doesNotContain("neverSet");
    }

    @Test
    void aPieceIsTakenBackIfAnotherStillCallsAFunctionThatItHasInlined() {
        // Only the last exports pass a number that is not known. Every piece has the function, so the first one owns
        // it.
        Project project = library(Llvm.any(), """
                static __device__ __attribute__((noinline)) unsigned slow(unsigned x) { return x % 9; }
                static __device__ unsigned either(bool quick, unsigned x) { return quick ? x : slow(x); }
                """, "either(N != 299, x)");

        Ir ir = sameAsWhole(project, 2, 2, "f0", "f298");

        assertThat(ir.calls("f299")).contains("_ZL4slowj");
    }

    @Test
    void addressesAliasesAndWeakFunctionsKeepTheirMeaning() {
        Project project = library(Llvm.any(), """
                extern "C" __device__ unsigned f7(unsigned);
                extern "C" __device__ __attribute__((weak)) unsigned hook(unsigned x) { return x; }
                extern "C" __device__ bool isSeven(void* p) { return p == (void*) f7; }
                struct Shape { __device__ Shape(); unsigned side; };
                __device__ Shape::Shape() : side(1) {}
                """, "N == 200 ? hook(x) : 0");

        Ir ir = sameAsWhole(project, 1, 5, "f7", "f200", "isSeven");

        assertThat(ir.definition("f7")).doesNotContain("unnamed_addr");
        assertThat(ir.definition("hook")).contains(" weak ");
        assertThat(ir.definition("_ZN5ShapeC1Ev")).contains(" alias ");
    }

    @Test
    void theMembersOfAComdatStayTogether() {
        Project project = library(Llvm.any(), "", "0")
                .write("extra.ll", """
                $pair = comdat any
                declare i32 @f0(i32)
                define weak_odr i32 @first() comdat($pair) {
                  %1 = call i32 @f0(i32 1)
                  ret i32 %1
                }
                define weak_odr i32 @second() comdat($pair) { ret i32 2 }
                """)
                .configure("<prebuilt><file>extra.ll</file></prebuilt>");

        Ir ir = sameAsWhole(project, 1, 2, "first", "second");

        assertThat(ir.definition("second")).contains("comdat($pair)");
    }

    @Test
    void namesakesInSharedMemoryStayApartAndKeepTheirNamesThroughAnEdit() {
        String unit = SHARED.substring(0, SHARED.indexOf("extern"));
        Project project = library(Llvm.any(), "", "0")
                .source("b.hip", unit.replace("64", "8") + LargeLibrary.exports("b", 100, "exchange(x)"))
                .source("c.hip", unit.replace("64", "9") + LargeLibrary.exports("c", 100, "exchange(x)"));

        Run first = project.build();
        // Its namesakes shift the numbers that the link gives to those of the later sources.
        Run edited = project.source(
                        "aa.hip",
                        "static __device__ int helper(unsigned x) { return x; }\n" + function("aa", "helper(1)"))
                .build();

        assertThat(linked(first)).isEqualTo(first.ran("optimize piece").size());
        assertThat(edited.ran("optimize piece")).hasSize(1);
        Ir ir = project.ir();
        Map.of("f0", 64, "b0", 8, "b99", 8, "c0", 9)
                .forEach((function, size) -> assertThat(Pattern.compile("@(_ZZL8exchange[\\w.]+)")
                                .matcher(ir.body(function))
                                .results())
                        .isNotEmpty()
                        .allMatch(use -> ir.definition(use.group(1)).matches(".* internal .*\\[" + size + " x i32.*")));
        assertThat(ir.text().lines().filter(line -> line.startsWith("@_ZZL8exchange")))
                .hasSize(3);
    }

    @ParameterizedTest
    @EachLlvm
    void theSharedMemoryOfATemplateStaysOneVisibleVariable(Llvm llvm) {
        Project project = library(llvm, """
            template <int K> __device__ unsigned tile(unsigned x) {
              static __attribute__((shared)) unsigned cells[K];
              cells[x % K] = x;
              return cells[0];
            }
            static __device__ unsigned count;
            """, "tile<16>(x) + (N == 9 ? count++ : 0)");

        Ir ir = sameAsWhole(project, 1, 1, "f0", "f9", "f299");

        assertThat(ir.text().lines().filter(line -> line.startsWith("@_ZZ4tile")))
                .singleElement()
                .asString()
                .contains("linkonce_odr", "comdat");
    }

    @Test
    void sharedMemoryThatNothingReadsIsRemoved() {
        Project project = library(
                Llvm.any(),
                "static __attribute__((shared)) unsigned unread[256];\n",
                "N % 150 ? 0 : unread[x % 256] = x");

        assertThat(sameAsWhole(project, 1, 2, "f1").text()).doesNotContain("unread");
    }

    @Test
    void allPiecesAreTextIfMetadataNamesAnExport() {
        Project project = library(Llvm.any(), "", "0")
                .write("extra.ll", """
                define i32 @noted() { ret i32 1 }
                !notes = !{!0}
                !0 = !{ptr @noted}
                """)
                .configure("<prebuilt><file>extra.ll</file></prebuilt>");

        assertThat(sameAsWhole(project, EXPORTS, EXPORTS, "f0").text()).contains("= !{ptr @noted}");
    }

    @Test
    void allPiecesAreTextIfMostAre() {
        Project project = library(Llvm.any(), "static __device__ unsigned count;\n", "N < 230 ? count++ : 0");

        sameAsWhole(project, EXPORTS, EXPORTS, "f0", "f299");
    }

    @Test
    void textAndBitcodeShareOneCopyOfEachVariable() {
        Project project = new Project(temporary, Llvm.any())
                .source("heavy.h", LargeLibrary.HEAVY)
                .source(
                        "a.hip",
                        include("heavy.h") + """
                    static __attribute__((shared)) unsigned last;
                    static __device__ unsigned count;
                    extern "C" __device__ void reset() { last = 1000; }
                    static __device__ unsigned swap(unsigned x) { unsigned before = last; last = x; return before; }
                    """
                                + LargeLibrary.exports("f", EXPORTS, "swap(N) + (N % 150 ? 0 : 10000 * ++count)"))
                .write("src/test/programs/values.hip", """
                    #include <hip/hip_runtime.h>
                    #include <cstdio>
                    extern "C" __device__ void reset();
                    extern "C" __device__ unsigned f0(unsigned), f70(unsigned), f150(unsigned), f299(unsigned);
                    __managed__ unsigned got[4];
                    __global__ void run() { reset(); got[0] = f70(0); got[1] = f0(0); got[2] = f299(0); got[3] = f150(0); }
                    int main() {
                      run<<<1, 1>>>();
                      if (hipDeviceSynchronize() != hipSuccess) return 1;
                      std::printf("%u %u %u %u", got[0], got[1], got[2], got[3]);
                    }
                    """);

        assertThat(project.run("test").commands()).anyMatch(command -> command.contains("pieces.a"));

        assertThat(Programs.run(project.path(""), project.output("programs/gfx90a_co5/values_hip")))
                .isEqualTo("1070 10070 299 20449");
    }

    private Project library(Llvm llvm, String more, String expression) {
        return new Project(temporary, llvm)
                .bare()
                .property("rocm.imports", "imported")
                .source("heavy.h", LargeLibrary.HEAVY)
                .source(
                        "a.hip",
                        SHARED + more + LargeLibrary.exports("f", EXPORTS, "helper(x) + (" + expression + ")"));
    }

    /** How many pieces a build has joined as bitcode. */
    private static int linked(Run run) {
        return (int) run.commands().stream()
                .filter(command -> command.contains("llvm-ar"))
                .flatMap(command -> Stream.of(command.split(" ", -1)))
                .filter(word -> word.contains("optimized.bc.parts"))
                .count();
    }

    /** Builds in pieces, of which between two numbers must be joined as text, and compares with a whole build. */
    private static Ir sameAsWhole(Project project, int fewest, int most, String... functions) {
        Run run = project.build();
        assertThat(run.warnings()).isEmpty();
        int pieces = run.ran("optimize piece").size();
        assertThat(pieces).isGreaterThan(8);
        assertThat(pieces - linked(run))
                .as("pieces of %d that are joined as text", pieces)
                .isBetween(Math.min(fewest, pieces), most);
        Ir split = project.ir();

        project.property("rocm.splitOptimization", "false").build();

        Ir whole = project.ir();
        assertThat(SplitMeaningTest.definitions(split)).isEqualTo(SplitMeaningTest.definitions(whole));
        for (String function : functions) {
            assertThat(split.calls(function)).isEqualTo(whole.calls(function));
            assertThat(split.body(function).lines().count())
                    .as(function)
                    .isCloseTo(whole.body(function).lines().count(), within(1L));
        }
        return split;
    }
}
