package dev.rocmbitcode.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Collects a process's output, up to a limit. It comes through a pipe and not a file: a tool can then say that the disk
 * is full, and one that prints without end cannot fill it.
 */
final class Transcript {
    private static final int LIMIT = 2 << 20;

    /** How long to wait for more output after the process ends. A launcher's server may hold the pipe open for ever. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(3);

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final CountDownLatch ended = new CountDownLatch(1);
    private long leftOut;

    private Transcript() {}

    /** Starts to read in the background, so that the pipe never fills. */
    static Transcript of(InputStream pipe) {
        Transcript transcript = new Transcript();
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
        } catch (IOException closed) {
            // Keep the output that was read before the pipe closed.
        } finally {
            ended.countDown();
        }
    }

    private synchronized void add(byte[] bytes, int count) {
        int taken = Math.min(count, LIMIT - kept.size());
        kept.write(bytes, 0, taken);
        leftOut += count - taken;
    }

    /** The collected output. Call it after the process has ended. */
    String text() throws InterruptedException {
        boolean unused = ended.await(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
        synchronized (this) {
            String text = kept.toString(UTF_8);
            return leftOut > 0 ? text + "\n[" + leftOut + " more bytes are left out]" : text;
        }
    }
}
