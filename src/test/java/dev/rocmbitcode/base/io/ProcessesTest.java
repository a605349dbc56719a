package dev.rocmbitcode.base.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Ended;
import dev.rocmbitcode.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ProcessesTest {
    @TempDir
    Path directory;

    private Exit run(String script, Duration timeout) throws IOException {
        return new Processes(System.getenv(), timeout, new Semaphore(1))
                .run(List.of("sh", "-c", script), Map.of(), directory, null);
    }

    @Test
    void aToolThatPrintsWithoutEndFillsNeitherDiskNorHeap() throws IOException {
        Exit exit = run("echo first; head -c 3000000 /dev/zero; yes", Duration.ofSeconds(2));

        assertThat(exit.status()).isEqualTo(Exit.TIMED_OUT);
        assertThat(exit.output().length()).isLessThan(3 << 20);
        assertThat(exit.output().replace("\0", "")).startsWith("first").contains("bytes are left out here]");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void theEndOfALongOutputIsKept() throws IOException {
        Exit exit = run("echo first; head -c 5000000 /dev/zero; echo last", Duration.ofMinutes(1));

        assertThat(exit.output().replace("\0", ""))
                .isEqualTo("first\n\n[" + (5_000_011 - (2 << 20)) + " more bytes are left out here]\nlast\n");
    }

    @Test
    void aServerThatAToolLeavesRunningDoesNotHoldTheBuildUp() throws IOException {
        Exit exit = run("sleep 60 & echo $!; sleep 0.2", Duration.ofMinutes(1));

        ProcessHandle server =
                ProcessHandle.of(Long.parseLong(exit.output().strip())).orElseThrow();
        assertThat(server.destroyForcibly()).isTrue();
        assertThat(exit.succeeded()).isTrue();
    }

    private static Exit runInSession(String script, Path directory) throws IOException {
        return new Processes(System.getenv(), Duration.ofMinutes(5), new Semaphore(1))
                .inSessions(Duration.ofMinutes(5))
                .run(List.of("bash", "-c", script), Map.of(), directory, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sleep 600 & echo $! >pid",
                "set -m; sleep 600 & echo $! >pid",
                "(setsid sh -c 'echo $$ >pid; exec sleep 600' & wait) & until [ -s pid ]; do sleep 0.01; done"
            })
    void whatAProgramLeavesRunningEndsWithItsSession(String script) throws Exception {
        assertThat(runInSession(script + "; exit 3", directory).status()).isEqualTo(3);

        Ended.assertAll(directory.resolve("pid"));
    }

    /**
     * The program waits until the JVM has closed its input, and so has finished starting it. It then signals the JVM and
     * goes on forking, so that some children start while it is being stopped.
     */
    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void aSessionEndsWithTheJvm(String signal) throws Exception {
        String fork = "sleep 600 & echo $! >>pid; ";
        Programs.attempt(
                directory,
                Map.of(),
                java(RunsInSession.class),
                fork + "read; kill -" + signal + " $PPID; for i in {1..200}; do " + fork + "done; wait");

        Ended.assertAll(directory.resolve("pid"));
    }

    static final class RunsInSession {
        private RunsInSession() {}

        public static void main(String[] arguments) throws IOException {
            runInSession(arguments[0], Path.of("").toAbsolutePath());
        }
    }

    private static List<Object> java(Class<?> main) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin/java"),
                "-XX:-UsePerfData",
                "-cp",
                Path.of("target/classes").toAbsolutePath()
                        + File.pathSeparator
                        + Path.of("target/test-classes").toAbsolutePath(),
                main.getName());
    }

    @Test
    void aProcessThatStartsAsTheJvmShutsDownIsStopped() throws IOException {
        String pid = Programs.run(directory, java(ExitsWhileStarting.class))
                .lines()
                .filter(line -> line.matches("\\d+"))
                .findFirst()
                .orElseThrow();

        // A process that is dead and not yet reaped has no command line.
        assertThat(Programs.attempt(directory, Map.of(), "sh", "-c", "sleep 0.5; cat /proc/" + pid + "/cmdline")
                        .output())
                .doesNotContain("sleep");
    }

    static final class ExitsWhileStarting {
        private ExitsWhileStarting() {}

        public static void main(String[] arguments) throws Exception {
            new Child().start(() -> {
                Process process = new ProcessBuilder("sleep", "20").start();
                System.out.println(process.pid());
                new Thread(() -> System.exit(0)).start();
                new ProcessBuilder("sleep", "0.5").start().onExit().join();
                return process;
            });
        }
    }
}
