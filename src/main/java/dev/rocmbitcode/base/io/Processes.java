package dev.rocmbitcode.base.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one place that starts a process: no shell, a controlled environment, a timeout and a limit on how many run. */
public final class Processes {
    /**
     * The only environment variables that a tool inherits. CPATH, HIP_DEVICE_LIB_PATH, CCC_OVERRIDE_OPTIONS and their
     * like would change the output unseen. The prefixes configure compiler launchers.
     */
    private static final Pattern INHERITED = Pattern.compile(
            "(?i)PATH|HOME|USER|TMPDIR|TEMP|TMP|LD_LIBRARY_PATH|SystemRoot|SystemDrive|USERPROFILE|LOCALAPPDATA"
                    + "|(XDG|CCACHE|SCCACHE|AWS|ACTIONS)_.*");

    /** How many bytes are kept of the start of a tool's output, and how many of its end. */
    private static final int KEPT = 1 << 20;

    private final Map<String, String> environment;
    private final Duration timeout;
    private final Semaphore slots;
    private final Optional<Path> setsid;

    /** Each running process holds one of the slots, which several builds may share. */
    public Processes(Map<String, String> environment, Duration timeout, Semaphore slots) {
        this(environment, timeout, slots, Optional.empty());
    }

    private Processes(Map<String, String> environment, Duration timeout, Semaphore slots, Optional<Path> setsid) {
        this.environment = environment;
        this.timeout = timeout;
        this.slots = slots;
        this.setsid = setsid;
    }

    /**
     * A copy with another time limit that starts each program in a session of its own, since a user's program may leave children running. Each gets a session that ends
     * with it, where the system has setsid. LLVM's tools wait for their children, and so are spared the cost.
     */
    public Processes inSessions(Duration timeout) {
        return new Processes(environment, timeout, slots, ProcessSession.setsid(environment));
    }

    /** How long one command may run. */
    public Duration timeout() {
        return timeout;
    }

    /**
     * Lines to append to a failed command's output, each after a line break. They name the environment variables that the
     * command did not inherit and that lead to a file that it missed.
     */
    public String hints(String output, Path directory) {
        return new IgnoredVariables(environment).hints(output, directory);
    }

    /** Runs a command that needs no particular working folder. */
    public Exit run(List<String> command, Map<String, String> variables) throws IOException {
        return run(command, variables, Path.of(System.getProperty("java.io.tmpdir")), null);
    }

    /**
     * Runs a command to its end.
     *
     * @param standardOutput where standard output goes, or null to have it with standard error
     */
    public Exit run(List<String> command, Map<String, String> variables, Path directory, @Nullable Path standardOutput)
            throws IOException {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        int status;
        try (Excerpt excerpt = new Excerpt(kept, KEPT, KEPT, "")) {
            status = run(command, variables, directory, standardOutput, excerpt);
        }
        return new Exit(status, kept.toString(UTF_8));
    }

    /** Runs a command to its end, and writes all that it prints to a stream. The result holds no output. */
    public Exit stream(List<String> command, Map<String, String> variables, Path directory, OutputStream output)
            throws IOException {
        return new Exit(run(command, variables, directory, null, output), "");
    }

    private int run(
            List<String> command,
            Map<String, String> variables,
            Path directory,
            @Nullable Path standardOutput,
            OutputStream output)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(setsid.map(Path::toString).stream(), command.stream())
                        .toList())
                .directory(directory.toFile());
        if (standardOutput == null) {
            builder.redirectErrorStream(true);
        } else {
            builder.redirectOutput(standardOutput.toFile());
        }
        Map<String, String> inherited = builder.environment();
        inherited.clear();
        inherited.putAll(environment);
        inherited.keySet().removeIf(name -> !INHERITED.matcher(name).matches());
        // LLVM spends up to a fifth of its time on page faults. With these, glibc's malloc takes few, large pages.
        inherited.put("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");
        inherited.putAll(variables);
        try {
            slots.acquire();
            try (Child child = new Child()) {
                Process process = setsid.isEmpty()
                        ? child.start(builder::start)
                        : child.startLeader(
                                builder::start,
                                leader ->
                                        new ProcessBuilder(ProcessSession.guardCommand(setsid.get(), leader)).start());
                try (Transcript transcript = Transcript.of(
                        standardOutput == null ? process.getInputStream() : process.getErrorStream(), output)) {
                    process.getOutputStream().close();
                    boolean ended = process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
                    child.stop();
                    transcript.await();
                    return ended ? process.exitValue() : Exit.TIMED_OUT;
                }
            } finally {
                slots.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the build was interrupted");
        }
    }
}
