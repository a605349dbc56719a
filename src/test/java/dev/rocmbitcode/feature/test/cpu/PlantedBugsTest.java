package dev.rocmbitcode.feature.test.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Each bug in {@code bugs.hip} is named at its lines though the program ends with 0, and each correction is clean. */
class PlantedBugsTest {
    private static final Path PROGRAMS = Path.of("src/test/resources/programs");

    /** A bug, the check that finds it, and some of the message. */
    private static final String TABLE = """
            missing_barrier    races    Put a __syncthreads() between them
            reused_tile        races    Put a __syncthreads() between them
            wide_wave          races    Put a __syncthreads() between them
            shared_histogram   races    or make both atomic
            queue_start        races    Put a __syncthreads() between them
            global_sum         races    block (1, 0, 0), thread (0, 0, 0): it reads 4 bytes at offset 0 of a hipMalloc
            first_block_clears races    The other is a write by kernel void first_block_clears<false>(int*, int*), block (0, 0, 0), thread (0, 0, 0)
            stencil_in_place   races    block (0, 0, 0), thread (63, 0, 0)
            missing_fence      races    with a __threadfence() on each side
            block_fence        races    a fence for one block is not enough
            missing_acquire    races    with a __threadfence() on each side
            block_atomic       races    the scope of one leaves out the other thread
            lock_without_fence races    at offset 4 of a hipMalloc
            different_values   races    it writes 4 bytes at offset 0
            missing_event      races    order the streams by an event
            early_copy         races    A copy or a fill reads 256 bytes
            reused_input       races    A copy or a fill writes 256 bytes
            early_read         races    The host reads 4 bytes at offset 12 of a hipHostMalloc
            device_fence       races    needs a __threadfence_system()
            unset_shared       unset    ::s
            unset_branch       unset    decides a branch
            unset_address      unset    decides an address
            unset_counter      unset    The result is copied to the host
            unset_bits         unset    decides a result
            unset_shuffled     unset    ::s
            unset_array        unset    from one of its own variables
            unset_variable     unset    a local variable's
            unset_field        unset    decides a result
            inactive_lane      unset    from a lane that is not active
            own_overrun        arrays   it writes 4 bytes at offset 280 of one of its own variables, which has 280 bytes
            own_underrun       arrays   it reads 4 bytes at offset -4 of one of its own variables, which has 16 bytes
            host_reads_device  host     which is the device's memory
            host_overrun       host     The host writes 4 bytes at offset 4096 of a hipHostMalloc, which has 4096 bytes
            leak               leaks    never frees the 4096 bytes of a hipMalloc
            early_return       barriers thread (100, 0, 0) never reaches
            """;

    @TempDir
    Path temporary;

    private Project project(Llvm llvm, String program) throws IOException {
        return new Project(temporary, llvm)
                .property("rocm.gpuTargets", llvm.major() < 19 ? "gfx90a, gfx1030" : "gfx90a, gfx1100")
                .property("rocm.ifHazardFound", "fail")
                .write("src/test/programs/check.h", Files.readString(PROGRAMS.resolve("check.h")))
                .write("src/test/programs/" + program, Files.readString(PROGRAMS.resolve(program)));
    }

    @ParameterizedTest
    @EachLlvm
    void eachBugIsNamedAndEachCorrectionIsClean(Llvm llvm) throws IOException {
        Project project = project(llvm, "bugs.hip");
        project.run("test");
        List<String> source = Files.readAllLines(PROGRAMS.resolve("bugs.hip"));
        Map<String, String> environment = Map.of(
                Contract.SYMBOLIZER, llvm.bin().resolve("llvm-symbolizer").toString());

        for (String target : List.of("gfx90a", llvm.major() < 19 ? "gfx1030" : "gfx1100")) {
            Path program = project.output("programs/" + target + "_co5/bugs_hip");
            for (String row : TABLE.lines().toList()) {
                String[] parts = row.split(" +", 3);
                List<String> lines = IntStream.range(0, source.size())
                        .filter(i -> source.get(i).matches(".*[;}] +// (\\w+ )*" + parts[0] + "( \\w+)*"))
                        .mapToObj(i -> "(src/test/programs/bugs.hip:" + (i + 1) + ")")
                        .toList();
                Programs.Outcome bug = Programs.attempt(temporary, environment, program, parts[0]);
                Programs.Outcome correction = Programs.attempt(temporary, environment, program, parts[0], "corrected");

                assertThat(bug.output())
                        .as(target + " " + row)
                        .contains("Hazard (" + parts[1] + "): ", parts[2])
                        .contains(lines);
                assertThat(correction.output()).as(target + " " + row).doesNotContain("Hazard");
                assertThat(List.of(bug.status(), correction.status()))
                        .as(target + " " + row)
                        .containsOnly(0);
            }
        }
    }

    @Test
    void rocPrimsDeviceAlgorithmsAreClean() throws IOException {
        LeftOut.unless(Files.exists(Llvm.V19.root().resolve("include/rocprim")), "needs rocPRIM");

        Run run = project(Llvm.V19, "algorithms.hip")
                .property("rocm.gpuTargets", "gfx90a")
                .run("test");

        assertThat(run.text()).contains("Tests run: 1, Failures: 0, Skipped: 0");
        assertThat(run.warnings()).isEmpty();
    }
}
