package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.List;

/**
 * How one test ended.
 *
 * @param message why it did not pass, or a warning about a test that passed
 * @param output the start and the end of what a test program printed
 * @param cases those of a program that has its own. Its message then says only what they do not
 * @param findings those of the CPU runner. Hazards are in neither the status nor the message
 */
public record Verdict(
        Status status, String message, List<Usage> usages, String output, List<Case> cases, List<Finding> findings) {

    /** One of a program's own tests. */
    public record Case(String name, Verdict verdict, long milliseconds) {}

    public Verdict(Status status, String message, List<Usage> usages, String output) {
        this(status, message, usages, output, List.of(), List.of());
    }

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
        return new Verdict(status, text, usages, output, cases, findings);
    }

    public Verdict printing(String text) {
        return new Verdict(status, message, usages, text, cases, findings);
    }

    public Verdict with(List<Case> its) {
        return new Verdict(status, message, usages, output, its, findings);
    }

    public Verdict finding(List<Finding> its) {
        return new Verdict(status, message, usages, output, cases, its);
    }
}
