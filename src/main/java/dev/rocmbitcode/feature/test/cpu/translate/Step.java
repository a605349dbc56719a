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
     * An access to memory that other lanes can see.
     *
     * @param pointer an operand for the host, or nothing if the instruction checks its own bounds
     */
    record Access(Origins.Origin origin, String pointer, String size, boolean writes) {}

    static final List<Access> ANY_ACCESS = List.of(new Access(Origins.Origin.ANYWHERE, "", "", true));

    final Kind kind;
    final List<Access> accesses;

    /** The host's lines, given the number of its site. */
    final IntFunction<String> text;

    /** Whether it may be waiting for a value to change. */
    boolean polls;

    /** Whether nothing uses what it reads, so that it cannot be waiting after all. */
    boolean blind;

    /** Whether the lanes that are behind must catch up before it. */
    boolean meets;

    int site;

    Step(Kind kind, List<Access> accesses, IntFunction<String> text) {
        this.kind = kind;
        this.accesses = accesses;
        this.text = text;
    }

    static Step plain(String text) {
        return new Step(Kind.PLAIN, List.of(), site -> text);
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
