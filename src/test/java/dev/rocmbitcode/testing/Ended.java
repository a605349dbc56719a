package dev.rocmbitcode.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Checks that processes have ended. */
public final class Ended {
    private Ended() {}

    /** Takes a file with a process ID on each line. The system needs a moment to end a process that has been killed. */
    public static void assertAll(Path ids) throws IOException, InterruptedException {
        List<String> lines = Files.readAllLines(ids);
        assertThat(lines).isNotEmpty();
        Instant deadline = Instant.now().plusSeconds(30);
        while (!running(lines).isEmpty() && Instant.now().isBefore(deadline)) {
            Thread.sleep(10);
        }
        List<ProcessHandle> left = running(lines);
        left.forEach(ProcessHandle::destroyForcibly);
        assertThat(left).isEmpty();
    }

    /** A process that has ended has no command, even before its parent has collected it. */
    private static List<ProcessHandle> running(List<String> ids) {
        return ids.stream()
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                .filter(process -> process.info().command().isPresent())
                .toList();
    }
}
