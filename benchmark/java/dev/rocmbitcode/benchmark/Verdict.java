package dev.rocmbitcode.benchmark;

/** Whether a row reached its target. */
enum Verdict {
    MET("met"),
    MISSED("**missed**"),
    FAILED("**failed**"),
    /** The row has no target, or a side that the target needs was left out. */
    NONE("-");

    private final String text;

    Verdict(String text) {
        this.text = text;
    }

    static Verdict of(boolean met) {
        return met ? MET : MISSED;
    }

    String text() {
        return text;
    }
}
