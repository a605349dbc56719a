package dev.rocmbitcode.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.rocmbitcode.io.AtomicFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Locale;

/** Exports a {@link Timeline} in the Trace Event Format, which Perfetto opens. The plugin never reads it back. */
public final class Trace {
    public static final String FILE_NAME = "trace.json";

    private Trace() {}

    /** Writes the trace. Each step's category is its outcome, and its thread is the worker that handled it. */
    public static void write(Path file, Timeline timeline) throws IOException {
        long origin = timeline.origin();
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text).beginObject().name("traceEvents").beginArray();
        for (Timeline.Step step : timeline.steps()) {
            json.beginObject();
            json.name("name").value(step.name());
            json.name("cat").value(step.outcome().name().toLowerCase(Locale.ROOT));
            json.name("ph").value("X");
            json.name("ts").value(step.start() - origin);
            json.name("dur").value(step.micros());
            json.name("pid").value(1);
            json.name("tid").value(step.lane() + 1);
            json.endObject();
        }
        json.endArray().endObject();
        AtomicFiles.write(file, (text + "\n").getBytes(UTF_8));
    }
}
