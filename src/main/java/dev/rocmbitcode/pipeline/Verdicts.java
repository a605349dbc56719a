package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes tests of actions. To the engine a test that fails has succeeded, so that the other tests still run. */
final class Verdicts {
    private Verdicts() {}

    /** A test. It fails by throwing a {@link BuildException}. */
    interface Trial {
        Verdict run(Job job) throws IOException;
    }

    /** Has an action run a test, and keep the verdict in a file. */
    static Action keep(Action action, Path file, Trial trial) {
        return action.writes(file).does(job -> {
            Verdict verdict;
            try {
                verdict = trial.run(job);
            } catch (BuildException failure) {
                verdict = Verdict.failed(describe(failure));
                job.retryNextTime("the cause of a failure may be one that no key holds, such as a full disk");
                for (Path output : action.outputs()) {
                    Files.write(job.output(output), new byte[0]);
                }
            }
            Json.write(job.output(file), verdict);
        });
    }

    static Verdict read(Path file) throws IOException {
        return Json.read(file, Verdict.class);
    }

    /** A failure in the tool's own words. The back end reports what a GPU lacks as a crash, whose dump is left out. */
    static String describe(BuildException failure) {
        return failure instanceof ToolFailure tool
                ? (tool.getMessage() + "\n" + tool.output().replaceFirst("(?s)(PLEASE submit a bug|Stack dump:).*", ""))
                        .strip()
                : String.valueOf(failure.getMessage());
    }
}
