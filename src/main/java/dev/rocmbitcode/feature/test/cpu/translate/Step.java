package dev.rocmbitcode.feature.test.cpu.translate;

import java.util.List;
import java.util.function.IntFunction;

/** One instruction for the host, with what {@link Meetings} needs to know of it, and what that decides. */
final class Step {
    /** How it deals with the other lanes of its wave. */
    enum Kind {
        PLAIN,
        /** A fence, or something else that keeps the optimizer from taking a load out of a loop. */
        PAUSE,
        /** It waits for the lanes that are behind. */
        WAIT,
        /** Both of those. */
        SLEEP,
        /** A call of a function, in which anything may happen. */
        CALL
    }

    /**
     * An access to memory.
     *
     * @param pointer an operand for the host, or nothing if the instruction checks its own bounds
     * @param flags those of {@link Contract}, without the ones for polling
     * @param before the lines that fill the slots for its check
     */
    record Access(Origins.Origin origin, String pointer, String size, int flags, String before) {
        boolean writes() {
            return (flags & Contract.WRITES) != 0;
        }
    }

    static final List<Access> ANY_ACCESS = List.of(new Access(Origins.Origin.ANYWHERE, "", "", Contract.WRITES, ""));

    final Kind kind;
    final List<Access> checks;

    /** Those of its checks that are for memory which other lanes can see. */
    final List<Access> accesses;

    /** The host's lines, given the number of its site. */
    final IntFunction<String> text;

    /** Whether it may be waiting for a value to change. */
    boolean polls;

    /** Whether nothing uses what it reads, so that it cannot be waiting after all. */
    boolean blind;

    /** Whether it is a release fence that the check for races is told of. */
    boolean releases;

    /** Whether the lanes that are behind must catch up before it. */
    boolean meets;

    int site;

    /** What follows each of its instructions, for the debug information. */
    String location = "";

    /** A condition that seldom holds, and the call to make after its lines if it does. */
    String condition = "";

    String call = "";

    Step(Kind kind, List<Access> checks, IntFunction<String> text) {
        this.kind = kind;
        this.checks = checks;
        accesses = checks.stream().filter(check -> !check.origin().isOwn()).toList();
        this.text = text;
    }

    static Step plain(String text) {
        return new Step(Kind.PLAIN, List.of(), site -> text);
    }

    static Step rarely(String text, String condition, String call) {
        Step step = plain(text);
        step.condition = condition;
        step.call = call;
        return step;
    }

    boolean waits() {
        return kind == Kind.WAIT || kind == Kind.SLEEP;
    }

    boolean pauses() {
        return kind == Kind.PAUSE || kind == Kind.SLEEP;
    }

    boolean writes() {
        return accesses.stream().anyMatch(Access::writes);
    }
}
