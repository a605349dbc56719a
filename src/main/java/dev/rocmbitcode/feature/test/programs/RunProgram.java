package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a test program, which passes by ending with status 0.
 *
 * @param libraryPath the LD_LIBRARY_PATH that the program inherits, which decides what it loads
 */
record RunProgram(
        TestFile program,
        boolean onGpu,
        List<String> launcher,
        String libraryPath,

        @Unkeyed("Only a run whose result is not kept gets it")
        Map<String, String> environment,

        @Output Path log)
        implements Check {
    private static final Path GPU_DRIVER = Path.of("/dev/kfd");

    @Override
    public Verdict run(Job job) throws IOException {
        Map<String, String> variables = new HashMap<>();
        LoadedLibraries libraries = new LoadedLibraries(job);
        if (onGpu || !launcher.isEmpty()) {
            job.retryNextTime("neither a GPU nor a launcher is part of any key");
            variables.putAll(environment);
        } else {
            variables.putAll(libraries.variables());
        }
        Path launched = job.scratch("launched");
        variables.put(Contract.LAUNCHED_FILE, launched.toString());
        Verdict verdict = run(job, variables, job.output(log), "");
        libraries.report();
        if (onGpu || verdict.status() != Verdict.Status.PASSED) {
            return verdict;
        }
        if (!Files.exists(launched)) {
            return verdict.warning(
                    "The program passed without running a kernel, so it has tested no device code. If it"
                            + " launches one, have it check hipGetLastError. If it skips itself for what the device lacks, run it with -Drocm.testRunner=gpu.");
        }
        if (verdict.output().contains("\n[  PASSED  ] 0 tests.")) {
            return verdict.warning(
                    "GoogleTest skipped all of its tests, so it has tested nothing. If they need what the"
                            + " device lacks, run it with -Drocm.testRunner=gpu.");
        }
        // A missing barrier goes unseen if the wave that writes happens to go first.
        variables.put(Contract.REVERSE_WAVES, "1");
        Path reversedLog = job.scratch("reversed.log");
        Verdict reversed = run(
                job,
                variables,
                reversedLog,
                "It passes when the waves of a block run from first to last, and not when they run from last to first."
                        + " That is the sign of a missing barrier. ");
        if (reversed.status() == Verdict.Status.PASSED) {
            return verdict;
        }
        Files.move(reversedLog, job.output(log), REPLACE_EXISTING);
        return reversed;
    }

    @Override
    public List<Path> logs() {
        return List.of(log);
    }

    private Verdict run(Job job, Map<String, String> variables, Path file, String preface) throws IOException {
        Path unsupported = job.scratch("unsupported");
        Map<String, String> all = new HashMap<>(variables);
        all.put(Contract.UNSUPPORTED_FILE, unsupported.toString());
        Command command = Command.of(program.file()).launchedBy(launcher, all);
        ProgramOutput output = new ProgramOutput(file, job.roots().name(log));
        Exit exit;
        try (output) {
            exit = job.observe(command, output);
        }
        Verdict verdict = Verdict.passed(List.of());
        if (Files.exists(unsupported)) {
            String cause = new String(Files.readAllBytes(unsupported), UTF_8).strip();
            // Another status is that of a program whose child has ended so.
            boolean failed =
                    (!exit.succeeded() && exit.status() != Contract.UNSUPPORTED_STATUS) || output.googleTestFailed();
            verdict = failed
                    ? Verdict.failed("The program failed, and also reached something that is unsupported. " + cause
                            + output.lastLines())
                    : Verdict.unsupported(
                            cause + " The program neither passed nor failed. Run it with -Drocm.testRunner=gpu."
                                    + output.lastLines());
        } else if (!exit.succeeded()) {
            verdict = Verdict.failed(preface + "The program " + exit.description() + "."
                    + (onGpu && launcher.isEmpty() && !Files.exists(GPU_DRIVER)
                            ? " This machine has no " + GPU_DRIVER
                                    + ", and so seems to have no GPU. Use the cpu runner, or a <testLauncher>."
                            : "")
                    + output.lastLines()
                    + job.hints(output.excerpt())
                    + "\nTo run it again:\n"
                    + (preface.isEmpty() ? "" : "export " + Contract.REVERSE_WAVES + "=1; ")
                    + job.pasteable(command));
        }
        return verdict.printing(output.excerpt());
    }
}
