package dev.rocmbitcode.engine;

import java.io.IOException;

/** Brings single actions up to date. It is the scheduler's only access to the disk and to processes. */
interface Worker {
    /** How long an action is expected to take, in milliseconds. */
    long cost(Action action);

    /** Tries to bring an action up to date without running it, from its existing outputs or from the cache. */
    Verdict reuse(Action action) throws IOException;

    Settled run(Action action) throws IOException;

    /** What {@link #reuse} found. */
    sealed interface Verdict {}

    record Settled(Event.Outcome outcome, String messages, String summary) implements Verdict {}

    record MustRun(String reason) implements Verdict {}
}
