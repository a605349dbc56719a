package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.io.AtomicFiles;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A cache on a server. It has a few seconds of credit: waiting spends it, and answers and bytes earn it back, so a
 * dead, slow or wrong server costs those seconds once, however many actions the build has.
 */
public final class RemoteStore implements Store {
    private static final Duration CREDIT = Duration.ofSeconds(4);
    private static final Duration EARNED_BY_ENTRY = Duration.ofMillis(250);
    private static final Duration EARNED_BY_MISS = Duration.ofMillis(100);
    private static final long NANOS_EARNED_BY_BYTE = 2000;

    private final String address;
    private final Transport transport;
    private final boolean push;
    private final AtomicBoolean abandoned;
    private final Consumer<String> warn;
    private final AtomicLong credit = new AtomicLong(CREDIT.toNanos());
    private final Set<String> present = ConcurrentHashMap.newKeySet();
    private final Set<String> broken = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean warned = new AtomicBoolean();

    private interface Request {
        boolean send(LongConsumer progress) throws IOException;
    }

    /** The modules of one build share {@code abandoned}, so that only the first of them waits and warns. */
    public RemoteStore(
            String address, Transport transport, boolean push, AtomicBoolean abandoned, Consumer<String> warn) {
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
            if (send(limit, progress -> transport.get(name, download, progress))) {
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
        return !broken.contains(name) && (present.contains(name) || send(0, progress -> transport.exists(name)));
    }

    @Override
    public boolean put(String name, AtomicFiles.Content content) {
        try {
            Path upload = Files.createTempFile("rocm-bitcode", ".upload");
            try (OutputStream out = Files.newOutputStream(upload)) {
                content.writeTo(out);
                boolean sent = send(Long.MAX_VALUE, progress -> {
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

    private boolean send(long limit, Request request) {
        if (abandoned.get()) {
            return false;
        }
        AtomicLong bytes = new AtomicLong();
        FutureTask<Boolean> answer = new FutureTask<>(() -> request.send(moved -> {
            bytes.set(moved);
            if (moved > limit || abandoned.get()) {
                throw new IllegalStateException("it sent more than was asked for");
            }
        }));
        // A blocked socket cannot be interrupted, so the request gets a thread that may be left behind.
        Thread thread = new Thread(answer, "rocm-bitcode-remote-cache");
        thread.setDaemon(true);
        long start = System.nanoTime();
        thread.start();
        try {
            while (!abandoned.get()) {
                thread.join(50);
                long balance = bytes.get() * NANOS_EARNED_BY_BYTE - (System.nanoTime() - start);
                if (answer.isDone()) {
                    boolean found = answer.get();
                    long earned = (found ? EARNED_BY_ENTRY : EARNED_BY_MISS).toNanos();
                    credit.updateAndGet(left -> Math.min(CREDIT.toNanos(), left + balance + earned));
                    return found;
                }
                if (credit.get() + balance < 0) {
                    abandon("it answers too slowly");
                }
            }
        } catch (ExecutionException e) {
            abandon(String.valueOf(requireNonNull(e.getCause()).getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    /** A build that may push mends a damaged entry. Several of them mean that this is no cache at all. */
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
        // Closing waits for a request that was left behind.
        if (!abandoned.get()) {
            try {
                transport.close();
            } catch (IOException e) {
                abandon(String.valueOf(e.getMessage()));
            }
        }
    }
}
