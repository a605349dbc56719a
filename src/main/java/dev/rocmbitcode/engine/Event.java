package dev.rocmbitcode.engine;

import dev.rocmbitcode.error.BuildException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What became of one action.
 *
 * @param lane the worker that dealt with it
 * @param messages the warnings that it gave when it ran
 * @param summary its few words on its result
 * @param failure why it failed, if it did
 */
public record Event(
        Action action,
        Outcome outcome,
        Instant start,
        Duration duration,
        int lane,
        String messages,
        String summary,
        @Nullable BuildException failure) {

    /** How an action was settled. */
    public enum Outcome {
        CURRENT,
        CACHED,
        RAN,
        FAILED
    }
}
