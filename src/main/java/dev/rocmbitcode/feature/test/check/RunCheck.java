package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs a test and writes its verdict to a file. The action succeeds even if the test fails, so that the others still
 * run.
 *
 * @param earlier the verdicts of the steps before it. If one of those has not passed, that is this test's verdict too
 */
public record RunCheck(
        Check check, @Input List<Path> earlier, @Output Path verdict) implements Task {
    public RunCheck(Check check, Path verdict) {
        this(check, List.of(), verdict);
    }

    @Override
    public void run(Job job) throws IOException {
        Verdict outcome;
        try {
            outcome = verdict(job);
        } catch (BuildException failure) {
            outcome = Verdict.failed(describe(failure));
        }
        if (outcome.status() == Verdict.Status.FAILED) {
            job.retryNextTime("the cause of a failure may be one that no key holds, such as a full disk");
        }
        if (outcome.status() != Verdict.Status.PASSED) {
            for (Path output : job.outputs()) {
                if (!check.logs().contains(output) || !Files.exists(job.output(output))) {
                    Files.write(job.output(output), new byte[0]);
                }
            }
        }
        Json.write(job.output(verdict), outcome);
    }

    private Verdict verdict(Job job) throws IOException {
        for (Path file : earlier) {
            if (read(file).status() != Verdict.Status.PASSED) {
                return read(file);
            }
        }
        return check.run(job);
    }

    public static Verdict read(Path file) throws IOException {
        return Json.read(file, Verdict.class);
    }

    /**
     * Describes a failure with the tool's output. The back end crashes on what a GPU lacks; the crash dump is left out.
     */
    public static String describe(BuildException failure) {
        return Job.shortened(
                failure instanceof ToolFailure tool ? tool.summary() : String.valueOf(failure.getMessage()));
    }
}
