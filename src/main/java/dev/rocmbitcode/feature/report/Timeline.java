package dev.rocmbitcode.feature.report;

import dev.rocmbitcode.base.io.ChecksummedRecords;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** When each action of a build ran, and how it ended. */
public record Timeline(List<Step> steps) {
    /**
     * One action.
     *
     * @param output its first output, which identifies it in a later goal
     * @param start in microseconds since 1970
     * @param lane the number of the worker thread that handled it
     * @param after the first outputs of the actions that it waited for, unless it was up to date
     */
    public record Step(
            String output, String name, Event.Outcome outcome, long start, long micros, int lane, List<String> after) {}

    /** Adds a later goal's events. An action that the goal only found up to date keeps its earlier step. */
    public Timeline plus(List<Event> events) {
        Map<String, Step> all = new LinkedHashMap<>();
        for (Step step : steps) {
            all.put(step.output, step);
        }
        for (Event event : events) {
            String output = event.action().outputs().get(0).toString();
            if (event.outcome() != Event.Outcome.CURRENT || !all.containsKey(output)) {
                long start = event.start().getEpochSecond() * 1_000_000
                        + event.start().get(ChronoField.MICRO_OF_SECOND);
                all.put(
                        output,
                        new Step(
                                output,
                                event.action().name(),
                                event.outcome(),
                                start,
                                event.duration().toNanos() / 1000,
                                event.lane(),
                                waitedFor(event)));
            }
        }
        return new Timeline(List.copyOf(all.values()));
    }

    private static List<String> waitedFor(Event event) {
        List<String> outputs = new ArrayList<>();
        for (Action earlier : event.outcome() == Event.Outcome.CURRENT ? List.<Action>of() : event.after()) {
            // Every compile waits for each staged header, which would swell the timeline.
            if (earlier.original().isEmpty()) {
                outputs.add(earlier.outputs().get(0).toString());
            }
        }
        return outputs;
    }

    /** The first outputs of the actions that were not up to date. */
    public Set<Path> workedOn() {
        Set<Path> outputs = new HashSet<>();
        for (Step step : steps) {
            if (step.outcome != Event.Outcome.CURRENT) {
                outputs.add(Path.of(step.output));
            }
        }
        return outputs;
    }

    /** When the first step started. */
    long origin() {
        long origin = Long.MAX_VALUE;
        for (Step step : steps) {
            origin = Math.min(origin, step.start);
        }
        return origin;
    }

    /** Where the timeline of the last build that did any work on the libraries is kept. */
    public static Path file(Path output) {
        return Engine.stateDirectory(output).resolve("timeline-3");
    }

    public static Timeline read(Path file) throws IOException {
        return decode(Files.readAllBytes(file));
    }

    public byte[] encode() {
        return ChecksummedRecords.json(this);
    }

    /** Damaged bytes give an empty timeline. The next build that does any work writes another. */
    public static Timeline decode(byte[] bytes) {
        return ChecksummedRecords.json(bytes, Timeline.class).orElse(new Timeline(List.of()));
    }
}
