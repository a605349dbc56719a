package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs a test and writes its verdict to a file. The action succeeds even if the test fails, so that the others still
 * run.
 */
public record RunCheck(Check check, @Output Path verdict) implements Task {
    @Override
    public void run(Job job) throws IOException {
        Verdict outcome;
        try {
            outcome = check.run(job);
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
