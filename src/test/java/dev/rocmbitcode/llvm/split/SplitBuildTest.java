package dev.rocmbitcode.llvm.split;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a library is split, and what an edit of a split library costs. */
class SplitBuildTest {
    private static final String PIECES = "obj/demo/gfx90a/optimized.bc.parts";

    @TempDir
    Path temporary;

    @Test
    void anEditCostsOnePieceWhateverItRenumbers() {
        String text = """
                #include "heavy.h"
                static __device__ struct { int a; } nameless;
                static __device__ unsigned helper(unsigned x) { asm volatile("s_nop 1"); return "text"[x & 3] + nameless.a; }
                """;
        Project project = large("demo")
                .source("z.hip", text.replace("nameless", "z") + LargeLibrary.exports("z", 150, "helper(x)"));
        project.source("a.hip", function("a", 1));
        int pieces = project.build().ran("optimize piece").size();
        Set<String> before = pieces(project);

        // It comes first in the link, and adds namesakes of z.hip's string, function and type, and their metadata.
        Run edited = project.source(
                        "a.hip", text.replace("{ int a; }", "{ char c; long a; }") + function("a", "helper(2)"))
                .property("rocm.cache", "false")
                .build();

        assertThat(pieces).isGreaterThan(6);
        assertThat(edited.ran("optimize piece")).hasSize(1);
        assertThat(project.ir().body("a")).contains("s_nop 1");
        assertThat(pieces(project)).hasSize(pieces).filteredOn(before::contains).hasSize(pieces - 1);
    }

    @Test
    void theBytesDependOnNeitherTheJobsNorTheFolderAndPiecesComeFromTheCache() {
        Project first = large("first").property("rocm.jobs", 1);
        int pieces = first.build().ran("optimize piece").size();
        Project uncached = large("uncached").property("rocm.jobs", 7).property("rocm.cache", "false");
        uncached.build();
        assertThat(uncached.results()).isEqualTo(first.results());
        assertThat(pieces(uncached)).isEqualTo(pieces(first));

        assertThat(large("same").build().commands()).isEmpty();
        Run other = large("other").source("more.hip", function("more", 1)).build();
        assertThat(other.ran("optimize piece")).hasSize(1);
        assertThat(other.cached())
                .filteredOn(name -> name.startsWith("optimize piece"))
                .hasSize(pieces - 1);
    }

    @Test
    void piecesGoWhenTheLibraryBecomesSmallOrItsTargetIsDropped() {
        Project project = large("demo").source("a.hip", function("a", 1));
        project.build();
        assertThat(project.output(PIECES)).isNotEmptyDirectory();
        assertThat(project.build().ran()).isEmpty();
        assertThat(project.output(PIECES)).isNotEmptyDirectory();

        project.property("rocm.gpuTargets", "gfx1030").build();
        assertThat(project.output("obj/demo/gfx90a")).doesNotExist();

        assertThat(project.delete("src/main/hip/bulk.hip").build().ran("optimize"))
                .containsExactly("optimize demo gfx1030");
        assertThat(project.output(PIECES.replace("gfx90a", "gfx1030"))).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <passes>default&lt;O2>,function(loop-unroll&lt;O3>,instcombine)</passes>            | true
            <compilerArguments><a>-mllvm</a><a>-inline-threshold=300</a></compilerArguments>   | true
            <passes>default&lt;O2>,mergefunc</passes>                                          | false
            <passes>cgscc(inline,function(sroa,instcombine))</passes>                          | false
            <compilerArguments><a>-mllvm</a><a>-enable-merge-functions</a></compilerArguments> | false
            <splitOptimization>Off</splitOptimization>                                         | false
            """)
    void onlyAPipelineThatIsKnownToBeLocalIsSplit(String configuration, boolean split) {
        Project project = large("demo").configure(configuration);

        assertThat(project.build().ran("optimize piece").isEmpty()).isNotEqualTo(split);
        assertThat(project.ir().body("bulk7")).contains("mul i32", ", 7").doesNotContain("call");
    }

    @Test
    void aLibraryThatTakesALabelsAddressStaysWhole() {
        Project project = large("demo").write("extra.ll", """
                define ptr @label() {
                  br label %here
                here:
                  ret ptr blockaddress(@label, %here)
                }
                """).configure("<prebuilt><file>extra.ll</file></prebuilt>");

        assertThat(project.build().ran("optimize")).containsExactly("optimize demo gfx90a");
        assertThat(project.ir().body("label")).contains("ret ptr");
    }

    @ParameterizedTest
    @EachLlvm
    void theJoinGivesTheOnlyVersionItsFlag(Llvm llvm) {
        Project project = LargeLibrary.in(new Project(temporary, llvm).bare()).property("rocm.codeObjectVersions", "5");

        Run run = project.build();

        assertThat(run.ran("split")).hasSize(1);
        assertThat(run.commands()).noneMatch(command -> command.contains("version.ll"));
        assertThat(llvm.ir(project.output("lib/libdemo_gfx90a_co5.bc")).text())
                .containsOnlyOnce("_code_object_version\", i32 500");
        assertThat(project.property("rocm.codeObjectVersions", "none").build().ran("optimize piece"))
                .isEmpty();
        assertThat(project.ir().text()).doesNotContain("_code_object_version");
    }

    @Test
    void eachCodeObjectVersionIsSplitWhereTheCodeAsksForIt() {
        Project project = large("demo")
                .write("extra.ll", """
                        @__oclc_ABI_version = weak_odr hidden addrspace(4) constant i32 500
                        define i32 @version() {
                          %1 = load i32, ptr addrspace(4) @__oclc_ABI_version, align 4
                          ret i32 %1
                        }
                        """)
                .configure(
                        "<prebuilt><file>extra.ll</file></prebuilt><codeObjectVersions>5,6</codeObjectVersions><exports>version,bulk*</exports>");

        assertThat(project.build().ran("split")).hasSize(2);
        for (int version : List.of(5, 6)) {
            assertThat(Llvm.any()
                            .ir(project.output("lib/libdemo_gfx90a_co" + version + ".bc"))
                            .body("version"))
                    .contains("ret i32 " + version * 100);
        }
    }

    @Test
    void aWarningFromAPieceIsShownOnceAndKeptWithTheLibrary() {
        Project project = large("demo").source("loop.hip", """
                extern "C" __device__ void loop(volatile int* p) {
                #pragma clang loop unroll(full)
                  while (*p) {}
                }
                """);

        assertThat(project.build().warnings()).singleElement().asString().contains("loop not unrolled");
        assertThat(project.delete("target").build().warnings())
                .singleElement()
                .asString()
                .contains("loop not unrolled");
    }

    @ParameterizedTest
    @CsvSource({"rocm.clang, clang++, piece1.ll", "rocm.opt, opt, joined.ll"})
    void aToolThatFailsOnlyOnPiecesLeadsToAWarningAndAWholeBuild(String property, String tool, String file) {
        Project project = large("demo");
        project.property(
                property, project.script(tool, """
                case "$*" in *%s*) echo 'error: out of luck' && exit 1;; esac
                exec %s/%s "$@"
                """.formatted(file, Llvm.any().bin(), tool)));

        assertThat(project.build().warnings())
                .singleElement()
                .asString()
                .contains("whole", "out of luck", "<splitOptimization>");

        Map<String, String> results = project.results();
        project.property("rocm.splitOptimization", "false").build();
        assertThat(project.results()).isNotEmpty().isEqualTo(results);
    }

    /** Only an optimizer that sees all calls of the function knows that the hook is never called. */
    @Test
    void aLaterStageThatRefusesTheSplitLibraryLeadsToOneWarningAndAWholeBuild() {
        String text = include("heavy.h") + """
                extern "C" __device__ void hook();
                static __device__ __attribute__((noinline)) unsigned work(unsigned x, bool trace) {
                  if (trace) hook();
                  return x / 7;
                }
                """;
        Project project = large("demo").source("a.hip", text + LargeLibrary.exports("f", 80, "work(x, false)"));

        Run run = project.run("optimize", "rewrite", "build");

        assertThat(run.warnings())
                .singleElement()
                .asString()
                .startsWith("WARN demo (gfx90a) uses symbols that nothing defines:\n  hook")
                .contains("built again whole");
        assertThat(project.ir().text()).contains("@f79(").doesNotContain("@hook");

        project.source("a.hip", text + LargeLibrary.exports("f", 80, "work(x, N == 3)"));
        assertThat(project.failure()).contains("nothing defines", "hook");
        assertThat(project.library()).doesNotExist();
    }

    @Test
    void aLibraryStaysWholeIfAPieceWouldLackOneOfTheCalleesThatItsMetadataLists() {
        Project project = large("demo").write("extra.ll", """
                @slot = internal addrspace(1) global ptr @one
                define internal i32 @one() { ret i32 1 }
                define internal i32 @two() { ret i32 2 }
                define void @choose() {
                  store ptr @two, ptr addrspace(1) @slot
                  ret void
                }
                define i32 @a_call() {
                  %1 = load ptr, ptr addrspace(1) @slot
                  %2 = call i32 %1(), !callees !0
                  ret i32 %2
                }
                !0 = !{ptr @one, ptr @two}
                """).configure("<prebuilt><file>extra.ll</file></prebuilt>");

        project.build();

        assertThat(project.ir().text()).contains("!{ptr @one, ptr @two}");
    }

    private Project large(String folder) {
        return LargeLibrary.in(new Project(temporary, folder, Llvm.any()).bare());
    }

    private static Set<String> pieces(Project project) {
        return Stream.of(project.output(PIECES).toFile().list())
                .filter(name -> name.endsWith(".ll"))
                .map(name -> name
                        + project.read("target/rocm-bitcode/" + PIECES + "/" + name)
                                .hashCode())
                .collect(Collectors.toSet());
    }
}
