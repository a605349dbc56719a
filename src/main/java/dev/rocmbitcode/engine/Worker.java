package dev.rocmbitcode.engine;

import java.io.IOException;

/** Settles single actions. The scheduler knows no more of disks and processes than this. */
interface Worker {
    /** How long an action is expected to take, in milliseconds. */
    long cost(Action action);

    /** Settles an action without running it, if it can. */
    Verdict reuse(Action action) throws IOException;

    Settled run(Action action) throws IOException;

    /** What {@link #reuse} found. */
    sealed interface Verdict {}

    record Settled(Event.Outcome outcome, String messages, String summary) implements Verdict {}

    record MustRun(String reason) implements Verdict {}
}
