package dev.rocmbitcode.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.cpu.CompileRuntime;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.io.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a test program, which passes by ending with status 0. */
record RunProgram(
        TestFile program,
        boolean onGpu,
        List<String> launcher,

        @Unkeyed("Only a run whose result is not kept gets it")
        Map<String, String> environment)
        implements Check {
    private static final int LINES_SHOWN = 50;
    private static final Path GPU_DRIVER = Path.of("/dev/kfd");
    private static final Pattern GOOGLETEST_FAILURE = Pattern.compile("(?m)^\\[  FAILED  ] |:\\d+: Failure$");

    @Override
    public Verdict run(Job job) throws IOException {
        Optional<Verdict> setback = TestFile.firstSetback(List.of(program));
        if (setback.isPresent()) {
            return setback.get();
        }
        Map<String, String> variables = new HashMap<>();
        if (onGpu || !launcher.isEmpty()) {
            job.retryNextTime("neither a GPU nor a launcher is part of any key");
            variables.putAll(environment);
        }
        Verdict verdict = run(job, variables, "");
        if (onGpu || verdict.status() != Verdict.Status.PASSED) {
            return verdict;
        }
        // A missing barrier goes unseen if the wave that writes happens to go first.
        variables.put(CompileRuntime.REVERSE_WAVES, "1");
        Verdict reversed = run(
                job,
                variables,
                "It passes when the waves of a block run from first to last, and not when they run from last to first."
                        + " That is the sign of a missing barrier. ");
        return reversed.status() == Verdict.Status.PASSED ? verdict : reversed;
    }

    private Verdict run(Job job, Map<String, String> variables, String preface) throws IOException {
        Path unsupported = job.scratch("unsupported");
        Map<String, String> all = new HashMap<>(variables);
        all.put(CompileRuntime.UNSUPPORTED_FILE, unsupported.toString());
        Command command = Command.of(program.file()).launchedBy(launcher, all);
        Exit exit = job.observe(command);
        Verdict verdict = Verdict.passed(List.of());
        if (Files.exists(unsupported)) {
            String cause = new String(Files.readAllBytes(unsupported), UTF_8).strip();
            // Another status is that of a program whose child has ended so.
            boolean failed = (!exit.succeeded() && exit.status() != CompileRuntime.UNSUPPORTED_STATUS)
                    || GOOGLETEST_FAILURE.matcher(exit.output()).find();
            verdict = failed
                    ? Verdict.failed("The program failed, and also reached something that is unsupported. " + cause
                            + lastLines(exit.output()))
                    : Verdict.unsupported(
                            cause + " The program neither passed nor failed. Run it with -Drocm.testRunner=gpu."
                                    + lastLines(exit.output()));
        } else if (!exit.succeeded()) {
            verdict = Verdict.failed(preface + "The program " + exit.description() + "."
                    + (onGpu && launcher.isEmpty() && !Files.exists(GPU_DRIVER)
                            ? " This machine has no " + GPU_DRIVER
                                    + ", and so seems to have no GPU. Use the cpu runner, or a <testLauncher>."
                            : "")
                    + lastLines(exit.output())
                    + "\nTo run it again:\n"
                    + (preface.isEmpty() ? "" : "export " + CompileRuntime.REVERSE_WAVES + "=1; ")
                    + job.pasteable(command));
        }
        return verdict.printing(exit.output());
    }

    private static String lastLines(String output) {
        List<String> lines = output.stripTrailing().lines().toList();
        int hidden = Math.max(0, lines.size() - LINES_SHOWN);
        return (hidden == 0 ? "" : "\n(The report has " + hidden + " earlier lines.)")
                + lines.stream().skip(hidden).map(line -> "\n" + line).collect(joining());
    }
}
