package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Handles each action as soon as its inputs are ready, starting with the longest remaining critical path. After a
 * failure it runs no more actions, but still checks which ones are up to date.
 */
final class Scheduler {
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);

    /** Forked work comes before any path's length, because the action that forked holds memory while it waits. */
    private static final long URGENT = Long.MAX_VALUE / 4;

    private final Worker worker;
    private final Listener listener;
    private final Map<Action, Node> nodes = new HashMap<>();
    private final Queue<Node> ready = new PriorityQueue<>();
    private final Set<Node> busy = new LinkedHashSet<>();
    private final List<Event> events = new ArrayList<>();
    private int total;
    private int counted;
    private boolean failed;
    private long lastNews = System.nanoTime();
    private @Nullable Throwable crash;

    private static final class Node implements Comparable<Node> {
        final Action action;
        final int order;
        final List<Node> dependents = new ArrayList<>();
        final List<Action> after = new ArrayList<>();
        int waiting;
        long pathToEnd;
        boolean done;
        boolean announced;

        /** Why it must run, once that is known. */
        @Nullable
        String reason;

        Node(Action action, int order) {
            this.action = action;
            this.order = order;
        }

        void waitFor(Node earlier) {
            earlier.dependents.add(this);
            after.add(earlier.action);
            waiting++;
        }

        @Override
        public int compareTo(Node other) {
            return pathToEnd != other.pathToEnd
                    ? Long.compare(other.pathToEnd, pathToEnd)
                    : Integer.compare(order, other.order);
        }
    }

    Scheduler(Graph graph, Collection<Path> wanted, Worker worker, Listener listener) {
        this.worker = worker;
        this.listener = listener;
        List<Action> actions = graph.leadingTo(wanted);
        for (Action action : actions) {
            Node node = add(action);
            for (Action earlier : graph.producersOf(action.awaited())) {
                node.waitFor(requireNonNull(nodes.get(earlier)));
            }
        }
        for (int i = actions.size() - 1; i >= 0; i--) {
            Node node = requireNonNull(nodes.get(actions.get(i)));
            for (Node dependent : node.dependents) {
                node.pathToEnd = Math.max(node.pathToEnd, dependent.pathToEnd);
            }
            node.pathToEnd += worker.cost(node.action);
            if (node.waiting == 0) {
                ready.add(node);
            }
        }
    }

    private Node add(Action action) {
        Node node = new Node(action, nodes.size());
        nodes.put(action, node);
        total += action.has(Action.Trait.QUIET) ? 0 : 1;
        return node;
    }

    /** Runs the worker threads until no action is left that can be handled, and returns the events. */
    List<Event> run(int lanes) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = Math.min(lanes, nodes.size()) - 1; i >= 0; i--) {
            int lane = i;
            threads.add(new Thread(() -> work(lane), "rocm-bitcode-" + lane));
        }
        threads.forEach(Thread::start);
        try {
            for (Thread thread : threads) {
                while (thread.isAlive()) {
                    thread.join(1000);
                    reportSilence();
                }
            }
        } catch (InterruptedException e) {
            threads.forEach(Thread::interrupt);
            for (Thread thread : threads) {
                thread.join(HEARTBEAT.toMillis());
            }
            throw e;
        }
        if (crash != null) {
            throw new IllegalStateException("The build broke down: " + crash, crash);
        }
        requireSettled();
        return events;
    }

    /** Fails if actions are left over although none failed, so that an incomplete build cannot look successful. */
    private void requireSettled() {
        List<String> unsettled = nodes.values().stream()
                .filter(node -> !node.done)
                .map(node -> node.action.name())
                .sorted()
                .toList();
        if (!failed && !unsettled.isEmpty()) {
            throw new IllegalStateException("The build ended without " + String.join(", ", unsettled));
        }
    }

    /**
     * Calls the listener. If that throws, the build fails, but this thread goes on, as it must still release its
     * action.
     */
    private synchronized void tell(Runnable news) {
        try {
            news.run();
        } catch (RuntimeException | Error e) {
            breakDown(e);
        }
    }

    private synchronized void reportSilence() {
        if (System.nanoTime() - lastNews > HEARTBEAT.toNanos() && !busy.isEmpty()) {
            lastNews = System.nanoTime();
            String running = busy.stream().map(node -> node.action.name()).collect(joining(", "));
            tell(() -> listener.note("Still running: " + running));
        }
    }

    private void work(int lane) {
        try {
            for (Node node = take(); node != null; node = take()) {
                Event event = null;
                try {
                    event = settle(node, lane);
                } catch (RuntimeException | Error e) {
                    breakDown(e);
                }
                release(node, event);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reuses or runs an action. Returns null if it must wait for a helper or its parts, or if the build has failed. */
    private @Nullable Event settle(Node node, int lane) {
        Instant start = Instant.now();
        Worker.Result result;
        BuildException failure = null;
        try {
            Worker.Verdict verdict = node.reason == null ? worker.reuse(node.action) : new Worker.MustRun(node.reason);
            if (verdict instanceof Worker.Settled reused) {
                result = reused;
            } else if (mayStart(node, ((Worker.MustRun) verdict).reason())) {
                result = worker.run(node.action);
            } else {
                return null;
            }
        } catch (IOException | UncheckedIOException | BuildException e) {
            result = new Worker.Settled(Event.Outcome.FAILED, "", "");
            failure = e instanceof BuildException own ? own : BuildException.of(node.action.name(), e);
        }
        Duration duration = Duration.between(start, Instant.now());
        List<Action> after = List.copyOf(node.after);
        if (result instanceof Worker.Forked forked) {
            fork(
                    node,
                    forked.parts(),
                    new Event(forked.firstHalf(), Event.Outcome.RAN, start, duration, lane, "", "", null, after));
            return null;
        }
        Worker.Settled settled = (Worker.Settled) result;
        return new Event(
                node.action,
                settled.outcome(),
                start,
                duration,
                lane,
                settled.messages(),
                settled.summary(),
                failure,
                after);
    }

    private synchronized void fork(Node node, List<Action> parts, Event firstHalf) {
        events.add(firstHalf);
        tell(() -> listener.finished(firstHalf));
        node.pathToEnd = 2 * URGENT;
        for (Action action : parts) {
            Node part = add(action);
            part.pathToEnd = URGENT + worker.cost(action);
            part.after.add(firstHalf.action());
            node.waitFor(part);
            ready.add(part);
        }
        busy.remove(node);
        notifyAll();
    }

    private synchronized boolean mayStart(Node node, String reason) {
        node.reason = reason;
        if (failed) {
            return false;
        }
        for (Action helper : node.action.helpers()) {
            Node helping = nodes.get(helper);
            if (helping == null) {
                helping = add(helper);
                helping.pathToEnd = Long.MAX_VALUE;
                helping.after.addAll(node.after);
                ready.add(helping);
            }
            if (!helping.done) {
                node.waitFor(helping);
                busy.remove(node);
                notifyAll();
                return false;
            }
            if (!node.after.contains(helper)) {
                node.after.add(helper);
            }
        }
        if (!node.announced && !node.action.has(Action.Trait.QUIET)) {
            lastNews = System.nanoTime();
            tell(() -> listener.started(node.action, ++counted, total, reason));
        }
        node.announced = true;
        return !failed;
    }

    private synchronized @Nullable Node take() throws InterruptedException {
        while (ready.isEmpty() && !busy.isEmpty()) {
            wait();
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Node node = ready.poll();
        if (node != null) {
            busy.add(node);
        }
        return node;
    }

    private synchronized void breakDown(Throwable cause) {
        crash = requireNonNullElse(crash, cause);
        failed = true;
    }

    private synchronized void release(Node node, @Nullable Event event) {
        notifyAll();
        if (event == null) {
            // A node that waits for a helper or its parts has already left the busy set, and another thread may have
            // taken it since.
            if (failed) {
                busy.remove(node);
            }
            return;
        }
        busy.remove(node);
        events.add(event);
        counted += node.announced || node.action.has(Action.Trait.QUIET) ? 0 : 1;
        tell(() -> listener.finished(event));
        if (event.failure() != null) {
            failed = true;
            return;
        }
        node.done = true;
        for (Node dependent : node.dependents) {
            if (--dependent.waiting == 0) {
                ready.add(dependent);
            }
        }
    }
}
