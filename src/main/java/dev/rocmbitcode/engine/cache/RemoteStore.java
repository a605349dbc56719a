package dev.rocmbitcode.engine.cache;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A cache on a server. The build stops using it once a request times out, or several in a row fail or are slow, so a
 * dead, slow or wrong server costs a few seconds once, however many actions the build has.
 */
public final class RemoteStore implements Store {
    private static final int FAILURES_IN_A_ROW = 3;

    /** The extra time that a request is allowed for each byte transferred, equal to 500 kB a second. */
    private static final long NANOS_PER_BYTE = 2000;

    private final String address;
    private final Transport transport;
    private final boolean push;
    private final AtomicBoolean abandoned;
    private final Consumer<String> warn;
    private final Limits limits;
    private final AtomicInteger failedReads = new AtomicInteger();
    private final AtomicInteger failedUploads = new AtomicInteger();
    private final Set<String> present = ConcurrentHashMap.newKeySet();
    private final Set<String> broken = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean warned = new AtomicBoolean();

    private volatile @Nullable String lastError;

    /**
     * How long an answer may take.
     *
     * @param late an answer slower than this is used, but counts as a failure
     * @param timeout the longest wait for an answer
     */
    record Limits(Duration late, Duration timeout) {}

    private interface Request {
        boolean send(LongConsumer progress) throws IOException;
    }

    /** The modules of one build share {@code abandoned}, so that only the first of them waits and warns. */
    public RemoteStore(
            String address, Transport transport, boolean push, AtomicBoolean abandoned, Consumer<String> warn) {
        this(address, transport, push, abandoned, warn, new Limits(Duration.ofMillis(500), Duration.ofSeconds(4)));
    }

    RemoteStore(
            String address,
            Transport transport,
            boolean push,
            AtomicBoolean abandoned,
            Consumer<String> warn,
            Limits limits) {
        this.limits = limits;
        this.address = address;
        this.transport = transport;
        this.push = push;
        this.abandoned = abandoned;
        this.warn = warn;
    }

    @Override
    public @Nullable InputStream open(String name, long limit) {
        if (abandoned.get()) {
            return null;
        }
        try {
            Path download = Files.createTempFile("rocm-bitcode", ".download");
            if (send(failedReads, limit, progress -> transport.get(name, download, progress))) {
                present.add(name);
                return Files.newInputStream(download, StandardOpenOption.DELETE_ON_CLOSE);
            }
            Files.deleteIfExists(download);
        } catch (IOException e) {
            abandon("a download cannot be stored (" + e.getMessage() + ")");
        }
        return null;
    }

    @Override
    public boolean has(String name) {
        return !broken.contains(name)
                && (present.contains(name) || send(failedReads, 0, progress -> transport.exists(name)));
    }

    @Override
    public boolean put(String name, AtomicFiles.Content content) {
        try {
            Path upload = Files.createTempFile("rocm-bitcode", ".upload");
            try (OutputStream out = Files.newOutputStream(upload)) {
                content.writeTo(out);
                boolean sent = send(failedUploads, Long.MAX_VALUE, progress -> {
                    transport.put(name, upload, progress);
                    return true;
                });
                if (sent) {
                    present.add(name);
                    broken.remove(name);
                }
                return sent;
            } finally {
                Files.deleteIfExists(upload);
            }
        } catch (IOException e) {
            abandon("an upload cannot be prepared (" + e.getMessage() + ")");
            return false;
        }
    }

    /**
     * Sends a request and returns its answer, or false if it fails. Failed reads and uploads are counted separately,
     * since a server may be bad at only one of them.
     */
    private boolean send(AtomicInteger failures, long limit, Request request) {
        if (abandoned.get()) {
            return false;
        }
        int before = failures.get();
        long start = System.nanoTime();
        // The timeout is measured from this time. Transferred bytes move it forward, but never past the present.
        AtomicLong since = new AtomicLong(start);
        AtomicLong allowance = new AtomicLong();
        FutureTask<Boolean> answer = new FutureTask<>(() -> request.send(moved -> {
            allowance.set(moved * NANOS_PER_BYTE);
            since.set(start + Math.min(allowance.get(), System.nanoTime() - start));
            if (moved > limit || abandoned.get()) {
                throw new IllegalStateException("it sent more than was asked for");
            }
        }));
        // A blocked socket cannot be interrupted, so the request gets a thread that may be left behind.
        Thread thread = new Thread(answer, "rocm-bitcode-remote-cache");
        thread.setDaemon(true);
        thread.start();
        try {
            while (!abandoned.get()) {
                thread.join(50);
                if (answer.isDone()) {
                    boolean found = answer.get();
                    if (System.nanoTime() - start - allowance.get() > limits.late.toNanos()) {
                        count(
                                failures,
                                before,
                                "it answers too slowly, in more than " + limits.late.toMillis() + " ms");
                    } else {
                        failures.set(0);
                    }
                    return found;
                }
                if (System.nanoTime() - since.get() > limits.timeout.toNanos()) {
                    abandon("it answers too slowly, or not at all in " + limits.timeout.toSeconds() + " s");
                }
            }
        } catch (ExecutionException e) {
            String error = String.valueOf(requireNonNull(e.getCause()).getMessage());
            lastError = error;
            count(failures, before, error);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    /** Counts a failure. Concurrent requests count once, so that one brief outage does not disable the remote cache. */
    private void count(AtomicInteger failures, int before, String reason) {
        if (failures.compareAndSet(before, before + 1) && before + 1 >= FAILURES_IN_A_ROW) {
            abandon(reason);
        }
    }

    /**
     * Marks an entry as damaged, so that a build that may push replaces it. Many such entries mean that the server is
     * not a cache at all.
     */
    @Override
    public void damaged(String name) {
        broken.add(name);
        if (broken.size() > 8) {
            abandon("its answers are not cache entries");
        } else if (!warned.getAndSet(true)) {
            warn.accept("The remote cache at " + address + " sent a damaged entry for " + name
                    + ", which is built locally instead. If this goes on, check <remoteCache>.");
        }
    }

    private void abandon(String reason) {
        if (!abandoned.getAndSet(true) && !warned.getAndSet(true)) {
            warn.accept("The remote cache at " + address + " is left alone for the rest of this build: " + reason
                    + ". Check <remoteCache>, and the <server> in settings.xml that <remoteCacheServerId> names.");
        }
    }

    @Override
    public boolean isWritable() {
        return push && !abandoned.get();
    }

    @Override
    public boolean isSlow() {
        return true;
    }

    @Override
    public void finish() {
        // An abandoned server is not closed, because closing would wait for a request that is still blocked.
        if (!abandoned.get()) {
            if (lastError != null && !warned.getAndSet(true)) {
                warn.accept("A request to the remote cache at " + address + " failed, and the build went on without"
                        + " it: " + lastError + ". If this goes on, check <remoteCache> and its server.");
            }
            try {
                transport.close();
            } catch (IOException e) {
                abandon(String.valueOf(e.getMessage()));
            }
        }
    }
}
