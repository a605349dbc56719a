package dev.rocmbitcode.build;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.ToolFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns failed actions into an error message. A failure that several GPU targets share is reported once. */
public final class Diagnostics {
    private Diagnostics() {}

    /** Throws if any action failed. */
    public static void requireSuccess(List<Event> events) {
        if (!Event.failed(events).isEmpty()) {
            throw new BuildException(failures(events));
        }
    }

    /** Each distinct failure, with the tool's output and command line. */
    static String failures(List<Event> events) {
        Map<String, String> distinct = new LinkedHashMap<>();
        for (Event event : events) {
            BuildException failure = event.failure();
            if (failure instanceof ToolFailure tool) {
                distinct.putIfAbsent(
                        forAnyTarget(tool.getMessage() + tool.output()),
                        event.action().name() + " failed: " + tool.getMessage() + "\n"
                                + tool.output().stripTrailing() + "\nTo run it again:\n" + tool.command());
            } else if (failure != null) {
                String message = String.valueOf(failure.getMessage());
                distinct.putIfAbsent(forAnyTarget(message), message);
            }
        }
        return String.join("\n\n", distinct.values());
    }

    /** A message without its target and its scratch folder, so that it equals the same message for another target. */
    public static String forAnyTarget(String text) {
        return text.replaceAll("amdgcn|gfx[-\\w:+]+( v\\d)?|scratch[/\\\\]\\w+[/\\\\]\\d+", "");
    }
}
