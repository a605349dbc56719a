package dev.rocmbitcode.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Finds the processes that a build has left, by their working folder, since they have lost their parent. */
final class Survivors {
    private Survivors() {}

    /** Fails if any outlasts the time that the system may need to end it, and then ends it. */
    static void assertNone(Checkout checkout, String round) throws IOException, InterruptedException {
        Path folder = checkout.project().path("").toRealPath();
        Instant deadline = Instant.now().plusSeconds(10);
        while (!in(folder).isEmpty() && Instant.now().isBefore(deadline)) {
            Thread.sleep(20);
        }
        List<ProcessHandle> left = in(folder);
        List<String> commands =
                left.stream().map(process -> process.info().toString()).toList();
        left.forEach(ProcessHandle::destroyForcibly);
        assertThat(commands).as(round).isEmpty();
    }

    private static List<ProcessHandle> in(Path folder) {
        return ProcessHandle.allProcesses()
                .filter(process -> worksIn(process, folder))
                .toList();
    }

    private static boolean worksIn(ProcessHandle process, Path folder) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                    .equals(folder);
        } catch (IOException endedOrAnotherUsers) {
            return false;
        }
    }
}
