package dev.rocmbitcode.verify;

import dev.rocmbitcode.hsaco.Usage;

import java.util.List;

/**
 * How one test ended.
 *
 * @param message why it failed or was skipped; for one that passed, a warning or nothing
 */
public record Verdict(Status status, String message, List<Usage> usages) {
    /** Whether the test passed, failed or was skipped. */
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED
    }

    public static Verdict passed(List<Usage> usages) {
        return new Verdict(Status.PASSED, "", usages);
    }

    public static Verdict warned(String message) {
        return new Verdict(Status.PASSED, message, List.of());
    }

    public static Verdict failed(String message) {
        return new Verdict(Status.FAILED, message, List.of());
    }

    public static Verdict skipped(String message) {
        return new Verdict(Status.SKIPPED, message, List.of());
    }
}
