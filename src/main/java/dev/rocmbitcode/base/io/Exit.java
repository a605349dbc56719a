package dev.rocmbitcode.base.io;

/**
 * How a process ended.
 *
 * @param status its exit status, or {@link #TIMED_OUT}
 * @param output what it printed
 */
public record Exit(int status, String output) {
    public static final int TIMED_OUT = Integer.MIN_VALUE;

    public boolean succeeded() {
        return status == 0;
    }

    /** Says how the process ended, as the rest of a sentence that starts with the tool's name. */
    public String description() {
        if (status == TIMED_OUT) {
            return "did not finish in time and was stopped; raise <timeout> if it needs longer";
        }
        return status > 128 && status < 160 ? "was killed by signal " + (status - 128) : "exited with status " + status;
    }
}
