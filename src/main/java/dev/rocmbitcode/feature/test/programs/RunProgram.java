package dev.rocmbitcode.feature.test.programs;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a test program, and makes the checks that need more than one look at it.
 *
 * @param libraryPath the LD_LIBRARY_PATH that the program inherits, which decides what it loads
 * @param counts gets the counts for coverage, if the program keeps any
 */
record RunProgram(
        Tools tools,
        TestFile program,
        TestProgram.Running running,
        boolean onGpu,
        RunnerOptions runner,
        List<String> launcher,
        String libraryPath,

        @Unkeyed("Only a run whose result is not kept gets it")
        Map<String, String> environment,

        @Output Path log,
        @Output Optional<Path> counts)
        implements Check {
    private static final String MISSING_BARRIER =
            "It passes when the waves of a block run from first to last, and not when they run from last to first."
                    + " That is the sign of a missing barrier. ";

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
        Optional<Path> symbolizer = tools.companion("llvm-symbolizer");
        symbolizer.ifPresent(path -> variables.put(Contract.SYMBOLIZER, path.toString()));
        if (counts.isPresent()) {
            variables.put(
                    Contract.COUNTS_FILE,
                    Files.write(job.output(counts.get()), new byte[0]).toString());
        }
        Verdict verdict = new ProgramRun(job, this, onGpu ? Map.of() : runner.variables())
                .run(variables, List.of(), job.output(log));
        libraries.report();
        if (symbolizer.isEmpty() && !verdict.findings().isEmpty()) {
            job.retryNextTime("there is no llvm-symbolizer for its findings");
        }
        // A failure with no message is that of some cases, and the others are still to be checked.
        if (onGpu || !verdict.message().isEmpty()) {
            return verdict;
        }
        if (!Files.exists(launched)) {
            return namesOf(verdict, Verdict.Status.FAILED, Verdict.Status.UNSUPPORTED)
                            .isEmpty()
                    ? verdict.warning(
                            "The program passed without running a kernel, so it has tested no device code. If it"
                                    + " launches one, have it check hipGetLastError. If it skips itself for what the device lacks, set <testDevices>,"
                                    + " or run it with -Drocm.testRunner=gpu.")
                    : verdict;
        }
        if (!verdict.cases().isEmpty()
                && namesOf(verdict, Verdict.Status.SKIPPED).size()
                        == verdict.cases().size()) {
            return verdict.warning(
                    "GoogleTest skipped all of its tests, so it has tested nothing. If they need what the"
                            + " device lacks, run it with -Drocm.testRunner=gpu.");
        }
        return runner.checks().contains(RunnerOptions.ORDER) ? reversed(job, variables, verdict) : verdict;
    }

    /** A missing barrier goes unseen if the wave that writes happens to go first. */
    private Verdict reversed(Job job, Map<String, String> variables, Verdict first) throws IOException {
        Map<String, String> settings = new HashMap<>(runner.variables());
        settings.put(Contract.REVERSE_WAVES, "1");
        settings.put(Contract.CHECKS, "none");
        Path file = job.scratch("reversed.log");
        Verdict second = new ProgramRun(job, this, settings)
                .run(variables, namesOf(first, Verdict.Status.FAILED, Verdict.Status.UNSUPPORTED), file);
        if (second.status() == Verdict.Status.PASSED) {
            return first;
        }
        Files.move(file, job.output(log), REPLACE_EXISTING);
        Map<String, Verdict.Case> cases = new LinkedHashMap<>();
        first.cases().forEach(each -> cases.put(each.name(), each));
        second.cases()
                .forEach(each -> cases.put(
                        each.name(), new Verdict.Case(each.name(), explained(each.verdict()), each.milliseconds())));
        return explained(second)
                .with(List.copyOf(cases.values()))
                .finding(Stream.concat(first.findings().stream(), second.findings().stream())
                        .toList());
    }

    private static Verdict explained(Verdict verdict) {
        return verdict.status() == Verdict.Status.FAILED && !verdict.message().isEmpty()
                ? Verdict.failed(MISSING_BARRIER + verdict.message()).printing(verdict.output())
                : verdict;
    }

    private static List<String> namesOf(Verdict program, Verdict.Status... statuses) {
        return program.cases().stream()
                .filter(each -> List.of(statuses).contains(each.verdict().status()))
                .map(Verdict.Case::name)
                .toList();
    }

    @Override
    public List<Path> logs() {
        return Stream.concat(Stream.of(log), counts.stream()).toList();
    }
}
