package dev.rocmbitcode.base.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Copies a process's output to a stream. The output comes through a pipe and not a file: a tool can then say that the
 * disk is full, and a tool that prints without end cannot fill it.
 */
final class Transcript implements AutoCloseable {
    /** How long to wait for more output after the process ends. A launcher's server may hold the pipe open for ever. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(3);

    private final OutputStream target;
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean closed;
    private @Nullable IOException failure;

    private Transcript(OutputStream target) {
        this.target = target;
    }

    /** Starts to read in the background, so that the pipe never fills. */
    static Transcript of(InputStream pipe, OutputStream target) {
        Transcript transcript = new Transcript(target);
        Thread reader = new Thread(() -> transcript.drain(pipe), "rocm-bitcode-output");
        reader.setDaemon(true);
        reader.start();
        return transcript;
    }

    private void drain(InputStream pipe) {
        byte[] buffer = new byte[8192];
        try (pipe) {
            for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
                add(buffer, count);
            }
        } catch (IOException pipeClosed) {
            // Keep the output that was read before the pipe closed.
        } finally {
            ended.countDown();
        }
    }

    private synchronized void add(byte[] bytes, int count) {
        try {
            if (!closed && failure == null) {
                target.write(bytes, 0, count);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Waits for the rest of the output. Call it after the process has ended. */
    void await() throws InterruptedException {
        boolean unused = ended.await(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Stops writing to the stream, which stays open. Fails if a write has failed. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (failure != null) {
            throw failure;
        }
    }
}
