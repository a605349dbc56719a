package dev.rocmbitcode.engine;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The parts that a running task has divided its work into. The task's cache key must cover all that they depend on.
 *
 * @param name what the timeline calls the first half of the task
 * @param parts each writes to a {@link Job#forkOutput}
 * @param rest the second half of the task
 * @param held what the task keeps open in between, which is closed whether or not the second half runs
 */
public record Fork(String name, List<Action> parts, Rest rest, Closeable held) {
    private static final String SUFFIX = ".parts";

    public Fork {
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("'" + name + "' has no parts to wait for");
        }
    }

    /** The rest of a task, which runs once the forked actions are up to date. */
    public interface Rest {
        void run() throws IOException;
    }

    /** The folder for the outputs of an action's parts, given the action's first output. */
    static Path folderOf(Path output) {
        return output.resolveSibling(output.getFileName() + SUFFIX);
    }

    /** The first output of the action that a file belongs to: that of the forking action if a part wrote it. */
    static Path ownerOf(Path file) {
        String folder = String.valueOf(file.getParent());
        return folder.endsWith(SUFFIX) ? Path.of(folder.substring(0, folder.length() - SUFFIX.length())) : file;
    }
}
