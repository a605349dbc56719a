package dev.rocmbitcode.feature.test.programs;

import dev.rocmbitcode.feature.test.kernels.TestSource;
import java.util.List;
import java.util.Map;

/**
 * The test programs of all tiers, and how they are run.
 *
 * @param onGpu whether they get the real HIP runtime, and not the CPU runner
 * @param launcher a command to put before each
 * @param environment Maven's own, which a launcher and the real HIP runtime get
 * @param unsupportedFails whether a program that the CPU runner cannot finish counts as failed
 */
public record ProgramPlan(
        List<TestProgram> programs,
        boolean onGpu,
        RunnerOptions runner,
        List<String> launcher,
        Map<String, String> environment,
        List<String> linkerArguments,
        boolean unsupportedFails) {
    public ProgramPlan withoutChecks() {
        return new ProgramPlan(
                programs,
                onGpu,
                new RunnerOptions(List.of(), runner.devices()),
                launcher,
                environment,
                linkerArguments,
                unsupportedFails);
    }

    public List<TestSource> sources() {
        return programs.stream().map(TestProgram::test).toList();
    }
}
