package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.feature.test.check.Finding;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program through all its cases. If one of GoogleTest's ends the process, the program is started again for
 * those that are left.
 */
final class ProgramRun {
    private static final Path GPU_DRIVER = Path.of("/dev/kfd");

    private final Job job;
    private final RunProgram program;
    private final Map<String, String> settings;
    private final GoogleTestCases tests;
    private final Pattern passPattern;
    private final Pattern failPattern;
    private final FindingsFile findings;

    private String howToStop = "";
    private boolean passSeen;
    private @Nullable String failingLine;

    /** {@code settings} are the environment variables that a user would need to repeat it. */
    ProgramRun(Job job, RunProgram program, Map<String, String> settings) {
        this.job = job;
        this.program = program;
        this.settings = settings;
        tests = new GoogleTestCases(name -> again(List.of("--gtest_filter=" + name)));
        passPattern = Pattern.compile(program.running().passPattern());
        failPattern = Pattern.compile(program.running().failPattern());
        passSeen = passPattern.pattern().isEmpty();
        findings = new FindingsFile(job.scratch("findings"), this::debugging);
    }

    Verdict run(Map<String, String> environment, List<String> leftOut, Path file) throws IOException {
        Path unsupported = job.scratch("unsupported");
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(settings);
        variables.put(Contract.UNSUPPORTED_FILE, unsupported.toString());
        variables.put(Contract.FINDINGS_FILE, job.scratch("findings").toString());
        long own = program.running().milliseconds();
        Instant deadline = Instant.now().plus(own > 0 ? Duration.ofMillis(own) : job.timeout());
        Set<String> done = new LinkedHashSet<>(leftOut);
        ProgramOutput output = new ProgramOutput(file, job.roots().name(program.log()), this::read);
        Exit exit;
        String cause;
        boolean interrupted;
        try (output) {
            boolean goesOn;
            do {
                Files.deleteIfExists(unsupported);
                tests.restart();
                exit = job.observe(
                        command(flagsWithout(done), variables), output, Duration.between(Instant.now(), deadline));
                output.endLine();
                howToStop = findings.read().map(Finding::howToStop).orElse("");
                cause = cause(unsupported, exit);
                interrupted = !tests.running().isEmpty();
                // A program that sets its own filter would come to the same case again.
                goesOn = interrupted && exit.status() != Exit.TIMED_OUT && !done.contains(tests.running());
                if (interrupted) {
                    Verdict verdict =
                            ending(exit, cause, tests.lastLines(), List.of("--gtest_filter=" + tests.running()));
                    tests.end(
                            verdict.status() == Verdict.Status.PASSED
                                    ? Verdict.failed("The case ended the program." + tests.lastLines())
                                    : verdict,
                            0);
                }
                tests.cases().forEach(each -> done.add(each.name()));
            } while (goesOn);
        }
        boolean caseFailed = has(Verdict.Status.FAILED);
        // GoogleTest ends with the status 1 if a case has failed.
        Verdict verdict = interrupted
                ? Verdict.failed("Its remaining cases have not run.")
                : caseFailed && exit.status() == 1 && cause.isEmpty()
                        ? Verdict.passed(List.of())
                        : ending(exit, cause, output.lastLines() + job.hints(output.excerpt()), List.of());
        // The line for the passPattern may come from a case that is left out.
        passSeen |= !leftOut.isEmpty();
        if (verdict.status() == Verdict.Status.PASSED) {
            verdict = byPatterns(output).orElse(caseFailed ? Verdict.failed("") : verdict);
        }
        return verdict.printing(output.excerpt()).with(tests.cases()).finding(findings.findings());
    }

    /** What the process has come to that the runtime does not model, or nothing. */
    private String cause(Path file, Exit exit) throws IOException {
        String all = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        String last = all.lines().reduce("", (earlier, later) -> later);
        return exit.status() != Contract.UNSUPPORTED_STATUS && tests.isOfChild(last) ? "" : last.replace('\013', '\n');
    }

    private void read(String line) {
        tests.read(line);
        passSeen = passSeen || passPattern.matcher(line).find();
        if (failingLine == null
                && !failPattern.pattern().isEmpty()
                && failPattern.matcher(line).find()) {
            failingLine = line;
        }
    }

    private boolean has(Verdict.Status status) {
        return tests.cases().stream().anyMatch(each -> each.verdict().status() == status);
    }

    /** The list of cases may be too long for a command line. */
    private List<String> flagsWithout(Set<String> cases) throws IOException {
        return cases.isEmpty()
                ? List.of()
                : List.of("--gtest_flagfile="
                        + Files.writeString(
                                job.scratch("flags"),
                                GoogleTestCases.without(cases, program.running().arguments())));
    }

    private Command command(List<String> more, Map<String, String> variables) {
        return Command.of(program.program().file())
                .args(program.running().arguments())
                .args(more)
                .launchedBy(program.launcher(), variables);
    }

    /** Judges how a process has ended. {@code cause} is what the runtime does not model, if it came to such a thing. */
    private Verdict ending(Exit exit, String cause, String lastLines, List<String> selection) {
        if (!cause.isEmpty()) {
            // Another status is that of a program whose child has ended so.
            boolean failed = (!exit.succeeded() && exit.status() != Contract.UNSUPPORTED_STATUS)
                    || tests.failed()
                    || (selection.isEmpty() && failingLine != null);
            return failed
                    ? Verdict.failed(
                            "The program failed, and also reached something that is unsupported. " + cause + lastLines)
                    : Verdict.unsupported(cause + "\nThe " + (selection.isEmpty() ? "program" : "case")
                            + " neither passed nor failed. Run it with -Drocm.testRunner=gpu." + lastLines);
        }
        if (exit.succeeded()) {
            return Verdict.passed(List.of());
        }
        return Verdict.failed("The program " + exit.description() + "."
                + (program.onGpu() && program.launcher().isEmpty() && !Files.exists(GPU_DRIVER)
                        ? " This machine has no " + GPU_DRIVER
                                + ", and so seems to have no GPU. Use the cpu runner, or a <testLauncher>."
                        : "")
                + lastLines
                + again(selection) + howToStop);
    }

    private Optional<Verdict> byPatterns(ProgramOutput output) {
        if (failingLine == null && passSeen) {
            return Optional.empty();
        }
        String what = failingLine == null
                ? "no line that matches its passPattern, " + passPattern
                : "a line that matches its failPattern: " + Job.shortened(failingLine);
        return Optional.of(Verdict.failed("The program printed " + what + output.lastLines() + again(List.of())));
    }

    /** A command line that names no folder of this machine, since it is cached with the verdict. */
    private String debugging(List<String> debugger, boolean ends) {
        List<String> words = new ArrayList<>(debugger);
        words.add(job.roots().project().relativize(program.program().file()).toString());
        words.addAll(program.running().arguments());
        if (ends && !tests.running().isEmpty()) {
            words.add("--gtest_filter=" + tests.running());
        }
        return withSettings(Shell.join(words));
    }

    /** In parentheses, so that the user's shell does not keep them. */
    private String withSettings(String command) {
        return settings.isEmpty()
                ? command
                : new TreeMap<>(settings)
                        .entrySet().stream()
                                .map(each -> "export " + each + "; ")
                                .collect(joining("", "(", command + ")"));
    }

    private String again(List<String> selection) {
        return "\nTo run it again:\n" + withSettings(job.pasteable(command(selection, Map.of())));
    }
}
