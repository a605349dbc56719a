package dev.rocmbitcode.verify;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.error.BuildException;
import java.io.IOException;

/** The work of one test, as a record of its settings like any {@link Task}. It fails by throwing a {@link BuildException}. */
interface Check {
    Verdict run(Job job) throws IOException;
}
