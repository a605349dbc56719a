package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.List;

/**
 * How one test ended.
 *
 * @param message why it did not pass, or a warning about a test that passed
 * @param output the start and the end of what a test program printed
 */
public record Verdict(Status status, String message, List<Usage> usages, String output) {

    /** How a test ended. */
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED,
        /** A program reached something that its runner does not model, so it neither passed nor failed. */
        UNSUPPORTED
    }

    public static Verdict passed(List<Usage> usages) {
        return new Verdict(Status.PASSED, "", usages, "");
    }

    public static Verdict failed(String message) {
        return new Verdict(Status.FAILED, message, List.of(), "");
    }

    public static Verdict skipped(String message) {
        return new Verdict(Status.SKIPPED, message, List.of(), "");
    }

    public static Verdict unsupported(String message) {
        return new Verdict(Status.UNSUPPORTED, message, List.of(), "");
    }

    /** Adds a warning to the verdict of a test that passed. The log shows the warning on every run. */
    public Verdict warning(String text) {
        return new Verdict(status, text, usages, output);
    }

    public Verdict printing(String text) {
        return new Verdict(status, message, usages, text);
    }
}
