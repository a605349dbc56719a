package dev.rocmbitcode.base.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process that ends with its descendants when it is closed or the JVM shuts down, whichever comes first. */
final class Child implements AutoCloseable {
    private final Thread onShutdown = new Thread(this::stop);
    private @Nullable Process process;
    private @Nullable ProcessSession session;

    interface Starter {
        Process start() throws IOException;
    }

    interface GuardStarter {
        Process start(long leader) throws IOException;
    }

    /**
     * Starts the process. The shutdown hook is registered first and waits for this method's lock, because otherwise the
     * JVM could exit between the two steps and leave the process running.
     */
    synchronized Process start(Starter starter) throws IOException, InterruptedException {
        try {
            Runtime.getRuntime().addShutdownHook(onShutdown);
        } catch (IllegalStateException shuttingDown) {
            throw new InterruptedException("The JVM is shutting down");
        }
        process = starter.start();
        return process;
    }

    /** Starts a process that leads a session, and then that session's guard. The whole session ends with the process. */
    synchronized Process startLeader(Starter starter, GuardStarter guard) throws IOException, InterruptedException {
        Process leader = start(starter);
        session = new ProcessSession(leader.pid(), guard.start(leader.pid()));
        return leader;
    }

    synchronized void stop() {
        if (process != null && process.isAlive()) {
            // Listed first: once their parent is dead they are no longer its descendants.
            List<ProcessHandle> descendants = process.descendants().toList();
            // Kill it through its handle, which leaves its output stream open to be read.
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
        if (session != null) {
            session.end();
            session = null;
        }
    }

    /** Fails during a shutdown, so that a process that was stopped for it is not reported as a crash. */
    @Override
    public void close() throws InterruptedIOException {
        stop();
        try {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        } catch (IllegalStateException shuttingDown) {
            throw new InterruptedIOException("the build was interrupted");
        }
    }
}
