package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.NameOnly;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that a step has made from a test source, such as its object or its program. If the step fails, that fails the source's tests and not the build.
 *
 * @param file empty if the step failed
 * @param verdict the file that says whether it did
 */
public record TestFile(
        @NameOnly TestSource source,
        @Input Path file,
        @Input Path verdict) {

    private record Step(Task task) implements Check {
        @Override
        public Verdict run(Job job) throws IOException {
            task.run(job);
            return Verdict.passed(List.of());
        }
    }

    public static TestFile of(TestSource source, Path file) {
        return new TestFile(source, file, file.resolveSibling(file.getFileName() + ".json"));
    }

    /** Wraps the task that writes the file. */
    public RunCheck madeBy(Task task) {
        return new RunCheck(new Step(task), verdict);
    }
}
