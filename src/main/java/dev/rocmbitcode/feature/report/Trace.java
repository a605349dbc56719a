package dev.rocmbitcode.feature.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Exports a {@link Timeline} in the Trace Event Format, which Perfetto opens. The plugin never reads it back. */
public final class Trace {
    public static final String FILE_NAME = "trace.json";

    private Trace() {}

    /** Writes one step a line. A step's category is its outcome, and its thread is the worker that handled it. */
    public static void write(Path file, Timeline timeline) throws IOException {
        long origin = timeline.origin();
        StringJoiner text = new StringJoiner(",\n", "{\"traceEvents\":[\n", "\n]}\n");
        Map<String, Integer> ids = new HashMap<>();
        for (Timeline.Step step : timeline.steps()) {
            ids.put(step.output(), ids.size());
        }
        for (Timeline.Step step : timeline.steps()) {
            List<Integer> after = new ArrayList<>();
            for (String output : step.after()) {
                after.add(requireNonNull(ids.get(output)));
            }
            Links links = new Links(requireNonNull(ids.get(step.output())), after);
            String outcome = step.outcome().name().toLowerCase(Locale.ROOT);
            text.add(Json.line(new Complete(
                    step.name(), outcome, "X", step.start() - origin, step.micros(), 1, step.lane() + 1, links)));
        }
        AtomicFiles.write(file, text.toString().getBytes(UTF_8));
    }

    /** The format's "complete event", with its field names. Times are in microseconds. */
    private record Complete(String name, String cat, String ph, long ts, long dur, int pid, int tid, Links args) {}

    /** A step's number, and those of the steps that it waited for. */
    private record Links(int id, List<Integer> after) {}
}
