package dev.rocmbitcode.base.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

class AtomicFilesTest {
    @TempDir
    Path here;

    @TempDir(factory = InSharedMemory.class)
    Path elsewhere;

    static final class InSharedMemory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
                throws IOException {
            Path memory = Path.of("/dev/shm");
            return Files.isWritable(memory)
                    ? Files.createTempDirectory(memory, "junit")
                    : Files.createTempDirectory("junit");
        }
    }

    @BeforeEach
    void twoFileSystems() throws IOException {
        assumeTrue(!Files.getFileStore(here).equals(Files.getFileStore(elsewhere)), "There is no second file system");
    }

    @Test
    void aProgramStillRunsOnAnotherFileSystem() throws IOException {
        Path program = Files.writeString(here.resolve("program"), "#!/bin/sh");
        assertThat(program.toFile().setExecutable(true)).isTrue();

        AtomicFiles.move(program, elsewhere.resolve("program"), "writer");
        AtomicFiles.move(Files.writeString(here.resolve("data"), ""), elsewhere.resolve("data"), "writer");

        assertThat(permissions("program")).endsWith("x");
        assertThat(permissions("data")).doesNotContain("x");
    }

    @Test
    void aCopyThatWasCutShortGoesWithTheNextOne() throws IOException {
        Path target = elsewhere.resolve("library");
        String tag = Sha256.of(List.of("writer", target.toString())).substring(0, 16);
        Files.writeString(elsewhere.resolve("." + tag + ".partial"), "ha");

        AtomicFiles.move(Files.writeString(here.resolve("library"), "whole"), target, "writer");

        assertThat(elsewhere.toFile().list()).containsExactly("library");
        assertThat(target).hasContent("whole");
    }

    private String permissions(String name) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(elsewhere.resolve(name)));
    }
}
