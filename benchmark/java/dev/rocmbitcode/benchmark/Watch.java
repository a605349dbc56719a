package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A running {@code rocm-bitcode:watch}, whose log tells when each round of building ends. */
final class Watch implements AutoCloseable {
    private static final String ROUND_ENDED = "Watching for changes";
    private static final int SECONDS_TO_STOP = 30;

    private final Command command;
    private final Duration longestRound;
    private final long started = System.nanoTime();
    private final Process process;
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();

    /** When each round ended, by {@link System#nanoTime}. An empty element is the end of the log. */
    private final BlockingQueue<OptionalLong> rounds = new LinkedBlockingQueue<>();

    /** The goal never ends by itself, so it would outlive a benchmark that is stopped. */
    private final Thread onExit = new Thread(this::kill);

    private Watch(Command command, Duration longestRound) throws IOException {
        this.command = command;
        this.longestRound = longestRound;
        this.process = command.start();
    }

    static Watch start(Command command, Duration longestRound) throws IOException {
        Watch watch = new Watch(command, longestRound);
        Runtime.getRuntime().addShutdownHook(watch.onExit);
        Thread reader = new Thread(watch::readLog);
        reader.setDaemon(true);
        reader.start();
        return watch;
    }

    void awaitFirstRound() throws IOException, InterruptedException {
        awaitRoundAfter(started);
    }

    /** Returns the seconds from a {@link System#nanoTime} to the next end of a round. */
    double awaitRoundAfter(long moment) throws IOException, InterruptedException {
        while (true) {
            OptionalLong end = rounds.poll(moment + longestRound.toNanos() - System.nanoTime(), NANOSECONDS);
            if (end == null) {
                throw failure("did not print '" + ROUND_ENDED + "' in " + longestRound.toSeconds() + " s");
            }
            if (end.isEmpty()) {
                throw failure("ended before it printed '" + ROUND_ENDED + "'");
            }
            if (end.getAsLong() - moment > 0) {
                return (end.getAsLong() - moment) / 1e9;
            }
        }
    }

    String output() {
        return String.join("\n", lines);
    }

    @Override
    public void close() throws IOException {
        // Process.destroy would also close the log, which Maven may still write to.
        process.toHandle().destroy();
        try {
            if (!process.waitFor(SECONDS_TO_STOP, SECONDS)) {
                throw failure("did not end within " + SECONDS_TO_STOP + " s of SIGTERM");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            kill();
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
    }

    private void readLog() {
        try (BufferedReader log = process.inputReader(UTF_8)) {
            for (String line = log.readLine(); line != null; line = log.readLine()) {
                lines.add(line);
                if (line.contains(ROUND_ENDED)) {
                    rounds.add(OptionalLong.of(System.nanoTime()));
                }
            }
        } catch (IOException e) {
            lines.add("The log cannot be read: " + e.getMessage());
        } finally {
            rounds.add(OptionalLong.empty());
        }
    }

    private void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private IOException failure(String what) {
        return new IOException(command.describe() + " " + what + ":\n" + output());
    }
}
