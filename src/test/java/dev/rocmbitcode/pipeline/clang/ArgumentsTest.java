package dev.rocmbitcode.pipeline.clang;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An argument does to a library what it does in plain clang, or draws an error. */
class ArgumentsTest {
    private static final String BARE = "-nogpuinc -D__device__=__attribute__((device))";

    private static final String SOURCE = """
            #define X extern "C" __device__
            X void pair(_Float16* __restrict a, const _Float16* __restrict b) { a[0] = b[0] * b[2]; a[1] = b[1] * b[3]; }
            X void halves(_Float16* __restrict a, const _Float16* __restrict b, int n) { for (int i = 0; i < n; i++) a[i] = b[i] * b[i]; }
            X void four(volatile int* a) { for (int i = 0; i < 4; i++) a[i] = i; }
            X float muladd(float a, float b, float c) { return a * b + c; }
            X bool is_nan(float a) { return a != a; }
            X bool grows(int a) { return a + 1 > a; }
            X int aliased(int* a, float* b) { *a = 1; *b = 2; return *a; }
            X bool negative(char c) { return c < 0; }

            static __device__ int small(int a) { return a * 3 + 1; }

            X int calls_small(int a) { return small(a) + small(a + 1); }
            #ifdef FAST
            X int fast() { return 1; }
            #else
            X int fast() { return 0; }
            #endif
            """;

    /** Arguments, the function to look at (or * for all the IR), and a pattern whose presence they change. */
    private static final String TABLE = """
            -fno-slp-vectorize | pair | <2 x half>
            -fno-tree-slp-vectorize | pair | <2 x half>
            -fno-slp-vectorize -mllvm -force-vector-width=2 | halves | <2 x half>
            -fno-unroll-loops | four | store volatile i32 3
            -O1 | pair | <2 x half>
            --optimize=1 -fslp-vectorize -fno-inline | calls_small | call
            -Oz | * | minsize
            -O0 | * | optnone
            -Xarch_host -O0 -DFAST | fast | ret i32 1
            -Xclang -Os | * | optsize
            -Xarch_device -DFAST -Xarch_host -UFAST | fast | ret i32 1
            -mllvm -unroll-max-count=1 -mllvm -unroll-full-max-count=1 | four | store volatile i32 3
            -mllvm -inline-threshold=-99999 | calls_small | call
            -mllvm -vectorize-slp=false | pair | <2 x half>
            -ffast-math | is_nan | fcmp
            -ffinite-math-only | is_nan | fcmp
            -Ofast | muladd | fast
            -ffp-contract=off | muladd | contract
            -fgpu-flush-denormals-to-zero | * | preserve-sign
            -fwrapv | grows | icmp
            -fno-strict-aliasing | aliased | load
            -funsigned-char | negative | icmp
            -g | * | DILocalVariable
            -gline-tables-only | * | LineTablesOnly
            -fno-omit-frame-pointer | * | "frame-pointer"="all"
            """;

    @TempDir
    Path temporary;

    static Stream<Arguments> table() {
        List<String> rows = TABLE.lines().toList();
        // Every row runs on one toolchain, and every fourth on each of the others.
        return Llvm.each().stream()
                .flatMap(llvm -> IntStream.range(0, rows.size())
                        .filter(row -> llvm == Llvm.any() || row % 4 == llvm.major() % 4)
                        .mapToObj(row -> rows.get(row).split(" \\| ", -1))
                        .map(row -> Arguments.of(llvm, row[0], row[1], row[2])));
    }

    @ParameterizedTest
    @MethodSource("table")
    void theLibraryAgreesWithPlainClang(Llvm llvm, String arguments, String function, String pattern) {
        Project project = project(llvm).configure(xml(arguments));
        project.build();

        boolean plain = shows(plainClang(project, llvm, arguments), function, pattern);

        assertThat(shows(project.ir(), function, pattern))
                .as(project.ir().text())
                .isEqualTo(plain);
        assertThat(shows(plainClang(project, llvm, ""), function, pattern))
                .as("the arguments make a difference")
                .isNotEqualTo(plain);
    }

    @ParameterizedTest
    @EachLlvm
    void optionsForLlvmReachTheOptimizer(Llvm llvm) {
        String large =
                IntStream.range(0, 1500).mapToObj(i -> "*a = *a * " + i + ";").collect(joining());
        Project project = project(llvm)
                .source(
                        "a.hip",
                        "static __device__ void large(volatile int* a) {" + large + "}\n"
                                + "extern \"C\" __device__ void twice(int* a, int* b) { large(a); large(b); }");
        project.build();
        assertThat(project.ir().calls("twice")).hasSize(2);

        project.configure(xml("-mllvm -amdgpu-early-inline-all=true -mllvm -amdgpu-function-calls=false"))
                .build();

        assertThat(project.ir().calls("twice")).isEmpty();
    }

    @Test
    void aLevelForTheDeviceAloneIsHeededWhereClangTakesOne() {
        String arguments = xml("-Xarch_device -Os -Xarch_host -O0");
        Project project = project(Llvm.V22).configure(arguments);
        project.build();
        assertThat(project.ir().text()).contains("optsize").doesNotContain("optnone");

        assertThat(project(Llvm.V19).configure(arguments).failure()).contains("invalid Xarch argument");
    }

    @Test
    void aPipelineOfTheUsersOwnHeedsThemOrSaysThatItCannot() {
        Project project = project(Llvm.any()).property("rocm.passes", "default<O3>");
        project.configure(xml("-fno-slp-vectorize -mllvm -inline-threshold=-99999"))
                .build();

        assertThat(project.ir().body("pair")).doesNotContain("<2 x half>");
        assertThat(project.ir().calls("calls_small")).hasSize(2);
        assertThat(project.configure(xml("-Xclang -fmerge-functions")).failure())
                .contains("-fmerge-functions", "<passes>");
    }

    @ParameterizedTest
    @EachLlvm
    void aDistributionsHardeningIsLeftOutOfTheDeviceCode(Llvm llvm) {
        String hardening =
                "-fstack-protector-strong -fstack-clash-protection -fcf-protection -Wp,-D_GLIBCXX_ASSERTIONS";
        Project project = new Project(temporary, llvm)
                .environment(
                        "CXXFLAGS", "-g -O2 -Werror -Wformat -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 " + hardening)
                .source("a.hip", """
                        #include <hip/hip_runtime.h>
                        #include <array>
                        extern "C" __device__ int pick(int i) { std::array<int, 40> a{}; a[i] = 3; return a[i / 2]; }
                        """);

        Run run = project.build();

        assertThat(run.text()).contains("left out of the device code, as hardening for the host only: " + hardening);
        assertThat(run.warnings()).isEmpty();
        assertThat(project.ir().text()).contains("DICompileUnit").doesNotContain("sspstrong", "cf-protection");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -save-temps                          | write a file of its own (-save-temps)
            --save-temps=obj                     | save-temps)
            -MD                                  | write a file of its own
            -MJ db.json                          | write a file of its own (-MJ)
            -fsave-optimization-record           | write a file of its own (-opt-record-file)
            -fsanitize=address                   | would instrument the code for gfx90a:xnack+
            --cuda-gpu-arch=gfx908               | 2 steps for each source
            -Xclang -target-cpu -Xclang gfx908   | the processor would be gfx908
            -mcode-object-version=4              | sets the code object version
            -mcode-object-version=5              | sets the code object version
            -fno-gpu-rdc                         | would not be relocatable
            --assemble                           | would not be bitcode
            --output=a.bc                        | would go to a.bc
            -fno-such-thing                      | unknown argument: '-fno-such-thing'
            -Werror -mtune=generic               | argument unused during compilation
            """)
    void whatALibraryCannotHonourIsRefused(String arguments, String message) {
        Project project =
                project(Llvm.any()).property("rocm.gpuTargets", "gfx90a:xnack+").configure(xml(arguments));

        assertThat(project.failure()).contains(message, "<compilerArguments>");
        assertThat(project.path("").toFile().list()).containsExactly("src");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@x.rsp", "-Xclang @x.rsp"})
    void anEditedResponseFileRebuildsAndAnUnchangedOneDoesNot(String arguments) {
        Project project = project(Llvm.any())
                .configure(xml(arguments))
                .write("x.rsp", "-DSLOW @y.rsp")
                .write("y.rsp", "");
        project.build();
        assertThat(project.build().ran()).isEmpty();

        project.write("y.rsp", "-DFAST -fno-slp-vectorize").build();

        assertThat(project.ir().body("fast")).contains("ret i32 1");
        assertThat(project.ir().body("pair")).doesNotContain("<2 x half>");
    }

    @Test
    void theWaveSizeIsReadFromTheDriver() {
        Project project = project(Llvm.any())
                .property("rocm.gpuTargets", "gfx1030")
                .configure(xml("-Xarch_host -mwavefrontsize64"));
        project.build();
        assertThat(project.manifest().toString()).contains("\"waveSize\":32");

        project.write("x.rsp", "-mwavefrontsize64").configure(xml("@x.rsp")).build();
        assertThat(project.manifest().toString()).contains("\"waveSize\":64");
    }

    @Test
    void aWarningAboutThePluginsOwnArgumentsIsNoErrorButTheSourcesStillIs() {
        Project project =
                project(Llvm.V19).property("rocm.gpuTargets", "gfx11-generic").configure(xml("-Wall -Werror"));
        project.build();
        assertThat(project.output("lib/libdemo_gfx11-generic.bc")).exists();

        assertThat(project.source("b.hip", "__device__ void f() { int unused; }")
                        .failure())
                .contains("error: unused variable");
    }

    @Test
    void aHostLibraryForVersions5And6BuildsWithWerrorAndFollowsItsResponseFile() {
        // This toolchain has no runtime library to link with.
        Project project = project(Llvm.V19)
                .property("rocm.codeObjectVersions", "5, 6")
                .write("src/main/host/host.cpp", "extern \"C\" int NAME() { return 1; }")
                .configure(xml("-Werror -fcf-protection") + """
                        <hostCompilerArguments><arg>@host.rsp</arg></hostCompilerArguments>
                        <hostLinkerArguments><arg>-no-hip-rt</arg></hostLinkerArguments>""");

        for (String name : List.of("first", "second")) {
            project.write("host.rsp", "-DNAME=" + name).run("host-library");
            assertThat(Programs.run(temporary, "nm", "-D", project.output("host/libdemo.so")))
                    .contains(" T " + name);
        }
    }

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm).bare().source("a.hip", SOURCE);
    }

    private static String xml(String arguments) {
        return Stream.of(arguments.split(" ", -1))
                .collect(joining("</arg><arg>", "<compilerArguments><arg>", "</arg></compilerArguments>"));
    }

    private static Ir plainClang(Project project, Llvm llvm, String arguments) {
        List<String> words =
                List.of((BARE + " -w -fgpu-rdc -O3 " + arguments).strip().split(" ", -1));
        return new Ir(llvm.run(
                project.path(""),
                "clang++",
                llvm.hip("gfx90a"),
                words,
                "-emit-llvm",
                "-S",
                "src/main/hip/a.hip",
                "-o",
                "-"));
    }

    private static boolean shows(Ir ir, String function, String pattern) {
        return (function.equals("*") ? ir.text() : ir.body(function)).contains(pattern);
    }
}
