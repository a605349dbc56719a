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
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** A build's timeline in the Trace Event Format, which Perfetto opens. */
public final class Trace {
    public static final String FILE_NAME = "trace.json";

    private Trace() {}

    /** When the first of some events started. */
    public static Instant origin(List<Event> events) {
        Instant origin = Instant.now();
        for (Event event : events) {
            origin = event.start().isBefore(origin) ? event.start() : origin;
        }
        return origin;
    }

    /** One event. Its category is its outcome, and its thread is its lane. */
    public static String line(Event event, Instant origin) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text).beginObject();
        json.name("name").value(event.action().name());
        json.name("cat").value(event.outcome().name().toLowerCase(Locale.ROOT));
        json.name("ph").value("X");
        json.name("ts").value(Duration.between(origin, event.start()).toNanos() / 1000);
        json.name("dur").value(event.duration().toNanos() / 1000);
        json.name("pid").value(1);
        json.name("tid").value(event.lane() + 1);
        json.endObject();
        return text.toString();
    }

    public static void write(Path file, Collection<String> lines) throws IOException {
        AtomicFiles.write(file, ("{\"traceEvents\":[\n" + String.join(",\n", lines) + "\n]}\n").getBytes(UTF_8));
    }
}
