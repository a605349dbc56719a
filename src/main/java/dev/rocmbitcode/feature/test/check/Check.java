package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The work of one test, as a record of its settings like any {@link Task}. It fails by throwing a {@link BuildException}. */
public interface Check {
    Verdict run(Job job) throws IOException;

    /** The outputs that keep their content if the test does not pass. All others are emptied. */
    default List<Path> logs() {
        return List.of();
    }
}
