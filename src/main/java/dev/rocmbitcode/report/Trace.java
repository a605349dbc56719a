package dev.rocmbitcode.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.io.AtomicFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A build's timeline in the Trace Event Format, which Perfetto opens. */
public final class Trace {
    public static final String FILE_NAME = "trace.json";

    private Trace() {}

    /** Writes one event a line. An event's category is its outcome, and its thread is its lane. */
    public static void write(Path file, List<Event> events) throws IOException {
        Instant origin =
                events.stream().map(Event::start).min(Comparator.naturalOrder()).orElse(Instant.EPOCH);
        StringWriter text = new StringWriter();
        text.write("{\"traceEvents\":[");
        String separator = "\n";
        for (Event event : events) {
            text.write(separator);
            separator = ",\n";
            new JsonWriter(text)
                    .beginObject()
                    .name("name")
                    .value(event.action().name())
                    .name("cat")
                    .value(event.outcome().name().toLowerCase(Locale.ROOT))
                    .name("ph")
                    .value("X")
                    .name("ts")
                    .value(Duration.between(origin, event.start()).toNanos() / 1000)
                    .name("dur")
                    .value(event.duration().toNanos() / 1000)
                    .name("pid")
                    .value(1)
                    .name("tid")
                    .value(event.lane() + 1)
                    .endObject();
        }
        text.write("\n]}\n");
        AtomicFiles.write(file, text.toString().getBytes(UTF_8));
    }
}
