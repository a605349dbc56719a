package dev.rocmbitcode.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one place that starts a process: no shell, a controlled environment, a timeout and a limit on how many run. */
public final class Processes {
    /**
     * All that a tool inherits. CPATH, HIP_DEVICE_LIB_PATH, CCC_OVERRIDE_OPTIONS and their like would change the
     * output unseen. The prefixes configure compiler launchers.
     */
    private static final Pattern INHERITED = Pattern.compile(
            "(?i)PATH|HOME|USER|TMPDIR|TEMP|TMP|LD_LIBRARY_PATH|SystemRoot|SystemDrive|USERPROFILE|LOCALAPPDATA"
                    + "|(XDG|CCACHE|SCCACHE|AWS|ACTIONS)_.*");

    private static final int OUTPUT_LIMIT = 2 << 20;

    private final Map<String, String> environment;
    private final Duration timeout;
    private final Semaphore slots;

    /** Each running process holds one of the slots, which several builds may share. */
    public Processes(Map<String, String> environment, Duration timeout, Semaphore slots) {
        this.environment = environment;
        this.timeout = timeout;
        this.slots = slots;
    }

    /** Runs a short command whose output is of no use afterwards. */
    public Exit run(List<String> command, Map<String, String> variables) throws IOException {
        Path log = Files.createTempFile("rocm-bitcode", ".log");
        try {
            return run(command, variables, requireNonNull(log.getParent()), log, null);
        } finally {
            Files.deleteIfExists(log);
        }
    }

    /**
     * Runs a command to its end. What it prints goes to a file, so that no pipe can fill and no heap either.
     *
     * @param standardOutput where standard output goes, or null to have it in the log
     */
    public Exit run(
            List<String> command,
            Map<String, String> variables,
            Path directory,
            Path log,
            @Nullable Path standardOutput)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        if (standardOutput == null) {
            builder.redirectErrorStream(true).redirectOutput(log.toFile());
        } else {
            builder.redirectError(log.toFile()).redirectOutput(standardOutput.toFile());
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
            try {
                return new Exit(await(builder.start()), head(log));
            } finally {
                slots.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the build was interrupted");
        }
    }

    private int await(Process process) throws IOException, InterruptedException {
        Thread onShutdown = new Thread(() -> kill(process));
        try {
            Runtime.getRuntime().addShutdownHook(onShutdown);
            process.getOutputStream().close();
            boolean ended = process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
            Runtime.getRuntime().removeShutdownHook(onShutdown);
            return ended ? process.exitValue() : Exit.TIMED_OUT;
        } catch (IllegalStateException shuttingDown) {
            throw new InterruptedException("The JVM is shutting down");
        } finally {
            kill(process);
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            // Listed first: once their parent is dead they are no longer its descendants.
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private static String head(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            String text = new String(in.readNBytes(OUTPUT_LIMIT), UTF_8);
            long rest = Files.size(log) - OUTPUT_LIMIT;
            return rest > 0 ? text + "\n[" + rest + " more bytes are left out]" : text;
        }
    }
}
