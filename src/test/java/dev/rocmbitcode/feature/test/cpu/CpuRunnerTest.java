package dev.rocmbitcode.feature.test.cpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.split.LargeLibrary;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Evidence that the CPU runner computes what a GPU would, and says so where it cannot. The programs check their own values. */
class CpuRunnerTest {
    private static final Path PROGRAMS = Path.of("src/test/resources/programs");

    /** The projects share a cache, and with it the compiled runtime. */
    @TempDir
    static Path temporary;

    private static Project project(String folder, Llvm llvm, String... programs) throws IOException {
        Project project = new Project(temporary, folder + llvm, llvm)
                .property("rocm.ifHazardFound", "fail")
                // These two kernels look at what is in new memory and in inactive lanes.
                .property("rocm.suppressHazards", "leaks:*, unset:scale_and_add, unset:each")
                .property("rocm.ifProgramUnsupported", "fail")
                .property("rocm.gpuTargets", llvm.major() < 19 ? "gfx90a, gfx1030" : "gfx90a, gfx1100")
                .configure(
                        "<compilerArguments><a>-Wall</a><a>-Wextra</a><a>-Werror</a><a>-Wno-deprecated-pragma</a></compilerArguments>")
                .source("library.hip", Files.readString(PROGRAMS.resolve("library.hip")));
        for (String name :
                Stream.concat(Stream.of("check.h"), Stream.of(programs)).toList()) {
            project.write("src/test/programs/" + name, Files.readString(PROGRAMS.resolve(name)));
        }
        return project;
    }

    private static String report(Project project) {
        return project.read("target/surefire-reports/TEST-rocm-bitcode.demo.programs.xml");
    }

    @ParameterizedTest
    @EachLlvm
    void lanesTheApiAndTheMathLibraryWorkAtBothWaveSizes(Llvm llvm) throws IOException {
        Project project = project("all", llvm, "lanes.hip", "host.hip", "math.hip");

        assertThat(project.run("test").text()).contains("Tests run: 8, Failures: 0, Skipped: 0");
        assertThat(report(project))
                .contains(
                        "gfx90a has waves of 64",
                        "0 has waves of 32",
                        "0: TEXT  1.50 -7  |1099511627776 c 0xff 100%\n1: TEXT"
                                .replace("TEXT", "a text that is too long for one packet of fifty-six bytes"));
    }

    @ParameterizedTest
    @EachLlvm(from = 19)
    void rocPrimAgreesWithTheStandardLibrary(Llvm llvm) throws IOException {
        LeftOut.unless(Files.exists(llvm.root().resolve("include/rocprim")), "needs rocPRIM");
        Project project = project("rocprim", llvm, "rocprim.hip");

        assertThat(project.run("test").text()).contains("Tests run: 4, Failures: 0, Skipped: 0");
        assertThat(report(project))
                .contains("Operation 0 in groups of 64", "Operation 2 in groups of 32", "Operation 1 in groups of 256");
    }

    @Test
    void otherAbisWaveSizesAndUnoptimizedCodeWorkToo() throws IOException {
        Project project = project("other", Llvm.V19, "lanes.hip", "host.hip", "meaning.hip")
                .property("rocm.gpuTargets", "gfx908")
                .property("rocm.codeObjectVersions", 4)
                .property("rocm.optimization", 0)
                .property("rocm.debugInfo", true);

        assertThat(project.run("test").text()).contains("Tests run: 4, Failures: 0, Skipped: 0");
    }

    @Test
    void plantedBugsFailWhereAGpuWouldShowThem() throws IOException {
        Project project = project("bugs", Llvm.any()).property("rocm.testChecks", "order");
        Map.of(
                        "mask",
                        "rank_among_odd(i)|i % wave_size() / 2",
                        "barrier",
                        "broadcast(&slot, 7)|7",
                        "wave",
                        "wave_total(1)|wave_size()")
                .forEach((name, parts) -> project.write(
                        "src/test/programs/" + name + ".hip", """
            #include "check.h"
            extern "C" __device__ int rank_among_odd(int), broadcast(int*, int), wave_total(int);
            __global__ void run(int* out) { [[maybe_unused]] __shared__ int slot; int i = threadIdx.x; out[i] = %s; }
            int main() { int* out = managed<int>(128); run<<<1, 128>>>(out); EXPECT_EACH(out, 128, %s); }
            """.formatted((Object[]) parts.split("\\|", -1))));
        project.run("test");

        String failure = project.source("library.hip", "#define BUGGY 1\n" + project.read("src/main/hip/library.hip"))
                .failure("test");

        assertThat(failure)
                .startsWith("4 of 8 tests failed")
                .contains(
                        "mask.hip gfx90a",
                        "[32] is 0, not 16",
                        "barrier.hip gfx90a",
                        "missing barrier",
                        "is 64, not 32")
                .doesNotContain("wave.hip gfx90a");
    }

    @Test
    void eachWayToGoWrongIsNamedWithItsPlace() throws IOException {
        Project project = project("endings", Llvm.any(), "endings.hip")
                .property("rocm.gpuTargets", "gfx90a")
                .property("rocm.suppressHazards", "")
                .property("rocm.ifProgramUnsupported", "");

        Run run = project.run("test");
        assertThat(run.text()).contains("Failures: 0, Skipped: 0, Unsupported: 1");
        assertThat(run.warnings())
                .singleElement()
                .asString()
                .contains("Kernel assembly(int*)", "inline assembly \"v_ffbh_u32 $0, 1\"", "neither passed nor failed");
        assertThat(report(project))
                .contains("skipped=\"1\"", "<skipped message=\"Kernel assembly", "<system-out>Started");
        assertThat(project.property("rocm.ifProgramUnsupported", "fail").failure("test"))
                .contains("v_ffbh_u32");

        String table = """
        beyond    70 Kernel store(int*), block (1, 0, 0), thread (49, 0, 0): it writes 4 bytes at offset 400 of a hipMalloc, which has 400 bytes.
        freed     70 which had 400 bytes and has been freed
        host      70 which is not device memory
        null      70 thread (0, 0, 0): it writes 4 bytes at (nil), which is not device memory
        shared    70 thread (8, 0, 0): it reads 4 bytes at offset 32 of the dynamic shared memory
        fixed     70 thread (63, 0, 0): it reads 4 bytes at offset 256 of beyond_fixed(int*)::one, which has 256 bytes
        table     70 Kernel beyond_table(int*), block (0, 0, 0), thread (4, 0, 0): it reads 4 bytes at offset 16 of table
        much      70 the block has 70000 bytes of shared memory, and gfx90a allows 65536
        lock      70 block (0, 0, 0), thread (1, 0, 0): it waits for a value that nothing is left to change
        forever   70 it waits for a value that nothing is left to change
        stack     70 Kernel overflow(int*), block (0, 0, 0), thread (2, 0, 0): a crash
        assert    70 `x != 6' failed.
        assert    70 thread (6, 0, 0): it stopped at a failed assert
        unknown   70 which is no kernel of this program
        pinned    70 it waits for a value that nothing is left to change
        unsynced  70 it waits for a value that nothing is left to change
        blocks    70 Only 208 of its 300 blocks fit on the GPU at once
        end       0  it waits at a barrier that thread (64, 0, 0) never reaches, as that has ended
        branch    0  it waits at a barrier that thread (5, 0, 0) never reaches
        intrinsic 77 does not model the hardware register 1
        protocol  77 device libraries that were built with USE_NEW_HOSTCALL_IMPL
        call      77 does not model the HIP call hipModuleUnload
        """;
        for (String row : table.lines().toList()) {
            String[] parts = row.split(" +", 3);
            Programs.Outcome outcome =
                    Programs.attempt(temporary, Map.of(), project.output("programs/gfx90a_co5/endings_hip"), parts[0]);
            assertThat(outcome.output()).as(row).startsWith("Started\n").contains(parts[2]);
            assertThat(outcome.status()).as(row).isEqualTo(Integer.parseInt(parts[1]));
        }
    }

    @Test
    void aWrongMaskIsNamedWithItsLine() throws IOException {
        Project project = project("mask", Llvm.V19, "endings.hip")
                .property("rocm.gpuTargets", "gfx90a")
                .configure(
                        "<programs><program><name>endings</name><arguments><a>mask</a></arguments></program></programs>");
        long line = Files.readAllLines(PROGRAMS.resolve("endings.hip")).stream()
                        .takeWhile(text -> !text.contains("__shfl_sync"))
                        .count()
                + 1;

        assertThat(project.failure("test"))
                .contains(
                        "the mask of a function such as __shfl_sync is not",
                        "at masked (src/test/programs/endings.hip:" + line + ")");
    }

    @ParameterizedTest
    @EachLlvm
    void theGpusMeaningHoldsAndBlocksStreamsAndTheHostRunSideBySide(Llvm llvm) throws IOException {
        String target = llvm.major() < 19 ? "gfx90a" : llvm.major() < 22 ? "gfx942" : "gfx950";
        Project project = project(
                        "real", llvm, "meaning.hip", "together.hip", "api.hip", "assembly.hip", "matrices.hip")
                .property("rocm.gpuTargets", target);

        assertThat(project.run("test").text()).contains("Tests run: 6, Failures: 0, Skipped: 0");
        assertThat(report(project))
                .contains(
                        switch (target) {
                            case "gfx90a" ->
                                List.of("gfx90a is 9.0, with 104 units that hold 3 blocks", "made 5 products");
                            case "gfx942" ->
                                List.of("gfx942 is 9.4, with 304 units that hold 3 blocks", "made 6 products");
                            default -> List.of("gfx950 is 9.5, with 256 units that hold 8 blocks", "made 8 products");
                        });

        String mistakes = """
        meaning  scan    [0] is
        together chain   it waits for a value that nothing is left to change
        together grid    Line
        together stream  Kernel answer(int*, int, int, int*), block (0, 0, 0), thread (0, 0, 0): it waits for a value
        together thread  it waits for a value that nothing is left to change
        api      join    hipStreamEndCapture
        api      edge    [0] is 5, not 11
        api      pool    of a hipMallocAsync, which had 400 bytes and has been freed
        api      heap    of the memory for malloc, which had
        api      peer    it writes a hipMalloc of device 0, and runs on device 1
        assembly address it reads 1 bytes at offset 256 of a hipMallocManaged
        assembly bounds  it reads 16 bytes at offset 256 of a hipMallocManaged
        matrices layout  Line
        matrices lanes   only 16 lanes of its wave reach a matrix instruction
        """;
        Path folder = project.output("programs/" + target + "_co5");
        for (String row : mistakes.lines().toList()) {
            String[] parts = row.split(" +", 3);
            Programs.Outcome outcome =
                    Programs.attempt(temporary, Map.of("MISTAKE", parts[1]), folder.resolve(parts[0] + "_hip"));
            assertThat(outcome.output()).as(row).contains(parts[2]);
            assertThat(outcome.status()).as(row).isNotZero();
        }
    }

    @ParameterizedTest
    @EachLlvm
    void functionsWithVeryLongNamesMayBeInlined(Llvm llvm) {
        String inlined =
                "static __device__ void NAME(volatile int* p) { if (*p) *p += 1; else p[1] = 2; while (p[3]) p[2] = 1; }\n";
        String name = "f".repeat(1100);
        String calls = IntStream.range(0, 12).mapToObj(i -> name + "(p);").collect(joining());
        String start = "#include <hip/hip_runtime.h>\n" + inlined.replace("NAME", name);
        Project project = new Project(temporary, "long" + llvm.major(), llvm)
                .property("rocm.stripAttributes", "target-cpu")
                .source("a.hip", start + "extern \"C\" __device__ void twelve(int* p) { " + calls + " }")
                .write("src/test/programs/a.hip", start + """
                extern "C" __device__ void twelve(int*);
                __managed__ int v[4] = {1};
                __global__ void run(int* p) { twelve(p); %s }
                int main() { run<<<1, 1>>>(v); return hipDeviceSynchronize() || v[0] != 25; }
                """.formatted(calls));

        assertThat(project.run("test").text()).contains("Tests run: 2, Failures: 0, Skipped: 0");
    }

    @Test
    void aWaveOf32HasItsOwnMatricesAndMeaning() throws IOException {
        Project project = project("rdna", Llvm.V19, "meaning.hip", "api.hip", "matrices.hip")
                .property("rocm.gpuTargets", "gfx1100, gfx1201");

        assertThat(project.run("test").text()).contains("Tests run: 8, Failures: 0, Skipped: 0");
        assertThat(report(project))
                .contains("gfx1100 made 2 products", "gfx1201 made 2 products", "gfx1201 is 12.0, with 32 units");
    }

    @Test
    void aProgramWithoutThreadsWaitsTheSameWayEachTimeAndOneWithThreadsDoesNotHang() throws IOException {
        Project project = project("waits", Llvm.any())
                .property("rocm.gpuTargets", "gfx90a")
                .write("src/test/programs/waits.hip", """
                #include <unistd.h>
                #include <thread>
                #include "check.h"
                __global__ void take_turns(volatile int* turn, int own, int* order) {
                  int looks = 0;
                  while (*turn != own + 2 * int(gridDim.x - 1 - blockIdx.x)) looks++;
                  __threadfence();
                  order[*turn] = looks + int(clock64());
                  const int next = *turn + 1;
                  __threadfence();
                  *turn = next;
                }
                int main() {
                  int *turn = managed<int>(1), *order = managed<int>(8);
                  if (mistake("alone")) std::thread(pause).detach();
                  for (int own = 0; own < 2 - mistake("alone"); own++) {
                    hipStream_t stream;
                    HIP(hipStreamCreate(&stream));
                    take_turns<<<4, 1, 0, stream>>>(turn, own, order);
                  }
                  EXPECT_EACH(turn, 1, 8);
                  for (int i = 0; i < 8; i++) std::printf("%d ", order[i]);
                  return hipFree(turn) || hipFree(order);
                }
                """);
        project.run("test");
        Path program = project.output("programs/gfx90a_co5/waits_hip");

        assertThat(IntStream.range(0, 5)
                        .mapToObj(run -> Programs.run(temporary, program))
                        .distinct())
                .singleElement()
                .asString()
                .matches("(\\d+ ){8}");
        assertThat(Programs.attempt(temporary, Map.of("MISTAKE", "alone"), program)
                        .output())
                .contains("it waits for a value that neither the host nor a kernel has changed for ten seconds");
    }

    @Test
    void splittingAndPrecompiledHeadersChangeNoValue() throws IOException {
        Project project = project("shortcuts", Llvm.any())
                .property("rocm.gpuTargets", "gfx90a")
                .delete("src/main/hip")
                .source("heavy.h", LargeLibrary.HEAVY)
                .source("state.h", """
        #pragma once
        #include <hip/hip_runtime.h>
        #include "heavy.h"
        inline __device__ unsigned calls;
        __device__ __noinline__ inline unsigned mix(unsigned x) { return (x ^ ++calls) * 31; }
        """);
        List<String> prefixes = List.of("a", "b", "c");
        prefixes.forEach(name ->
                project.source(name + ".hip", Hip.include("state.h") + LargeLibrary.exports(name, 40, "mix(x)")));
        List<String> exports = prefixes.stream()
                .flatMap(name -> IntStream.range(0, 40).mapToObj(i -> name + i))
                .toList();
        project.write("src/test/programs/all.hip", """
        #include "check.h"
        extern "C" __device__ unsigned %s(unsigned);
        __global__ void run(unsigned* x) { *x = %s(*x); }
        int main() { unsigned* x = managed<unsigned>(1); run<<<1, 1>>>(x); HIP(hipDeviceSynchronize()); std::printf("=%%u=", *x); }
        """.formatted(
                        String.join("(unsigned), ", exports), String.join("(*x); *x = ", exports)));
        int factor = BigInteger.valueOf(3).pow(1024).intValue();
        int expected = 0;
        for (int i = 0; i < exports.size(); i++) {
            expected = expected * factor + i % 40 + (expected ^ (i + 1)) * 31;
        }

        Run quick = project.run("build");
        assertThat(quick.ran("precompile")).isNotEmpty();
        assertThat(quick.ran("optimize piece")).hasSizeGreaterThan(1);
        project.run("test");
        assertThat(report(project)).contains("=" + Integer.toUnsignedString(expected) + "=");
        project.property("rocm.splitOptimization", false)
                .property("rocm.precompiledHeaders", false)
                .run("test");
        assertThat(report(project)).contains("=" + Integer.toUnsignedString(expected) + "=");
    }

    @ParameterizedTest
    @EachLlvm
    void theRuntimeCompilesWithoutAWarning(Llvm llvm) throws IOException {
        Path folder = Files.createDirectories(temporary.resolve("runtime" + llvm));
        Path all = CompileRuntime.unpack(folder);

        assertThat(folder.toFile().list())
                .as("the files that runtime.cpp includes")
                .contains(new File("src/main/resources/dev/rocmbitcode/feature/test/cpu/runtime").list());
        assertThat(llvm.run(
                        folder,
                        "clang++",
                        "-std=c++17",
                        "-fsyntax-only",
                        "-Qunused-arguments",
                        "-Wall",
                        "-Wextra",
                        "-Werror",
                        "-D__HIP_PLATFORM_AMD__",
                        "-I.",
                        llvm == Llvm.V15 ? "-I." : "-isystem" + llvm.root().resolve("include"),
                        all))
                .isEmpty();
    }
}
