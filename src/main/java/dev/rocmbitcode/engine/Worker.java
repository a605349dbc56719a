package dev.rocmbitcode.engine;

import java.io.IOException;
import java.util.List;

/** Brings single actions up to date. It is the scheduler's only access to the disk and to processes. */
interface Worker {
    /** How long an action is expected to take, in milliseconds. */
    long cost(Action action);

    /** Tries to bring an action up to date without running it, from its existing outputs or from the cache. */
    Verdict reuse(Action action) throws IOException;

    /** Runs an action. An action that has forked is run a second time, once the forked actions are up to date. */
    Result run(Action action) throws IOException;

    /** What {@link #reuse} found. */
    sealed interface Verdict {}

    /** How far {@link #run} got. */
    sealed interface Result {}

    record Settled(Event.Outcome outcome, String messages, String summary) implements Verdict, Result {}

    /** The task waits for its parts. In the events, {@code firstHalf} stands for its work so far. */
    record Forked(Action firstHalf, List<Action> parts) implements Result {}

    record MustRun(String reason) implements Verdict {}
}
