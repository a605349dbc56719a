package dev.rocmbitcode.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputLockTest {
    @Test
    void aBuildGivesUpOnAFolderThatAnotherKeepsAndLeavesItsFilesAlone(@TempDir Path temporary) throws IOException {
        Project project = new Project(temporary, Llvm.any()).bare().source("a.hip", Hip.function("a", 1));
        project.build();
        Path lock = project.output(".state/lock");

        try (FileChannel other = FileChannel.open(lock, StandardOpenOption.WRITE)) {
            other.lock();
            Run run = project.define("rocm.timeout", "1s").attempt("build");

            assertThat(run.text()).contains("Waiting for another build");
            assertThat(run.failure()).contains("Another build still holds " + lock + " after 1 s", "rocm.timeout");
            assertThat(project.library()).exists();
        }
        assertThat(project.build().ran()).isEmpty();
    }
}
