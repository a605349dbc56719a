package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.error.BuildException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one action.
 *
 * @param lane the number of the worker thread that handled it
 * @param messages the warnings that it gave when it ran
 * @param summary a short description of its result
 * @param failure why it failed, if it did
 * @param after the actions that it waited for
 */
public record Event(
        Action action,
        Outcome outcome,
        Instant start,
        Duration duration,
        int lane,
        String messages,
        String summary,
        @Nullable BuildException failure,
        List<Action> after) {

    /** Whether the action was already up to date, was restored from the cache, ran, or failed. */
    public enum Outcome {
        CURRENT,
        CACHED,
        RAN,
        FAILED
    }

    /** The actions of those events that are failures. */
    public static List<Action> failed(List<Event> events) {
        return events.stream()
                .filter(event -> event.failure != null)
                .map(Event::action)
                .toList();
    }
}
