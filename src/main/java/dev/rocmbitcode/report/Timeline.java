package dev.rocmbitcode.report;

import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A picture of a {@link Trace}: a row for each worker, and a bar for each step. */
public final class Timeline {
    private static final int TICKS = 4;

    private final List<Step> steps;
    private final long micros;

    private record TraceFile(List<Step> traceEvents) {}

    private record Step(
            String name,
            @SerializedName("cat") String outcome,
            @SerializedName("ts") long start,
            @SerializedName("dur") long micros,
            @SerializedName("tid") int lane) {

        boolean is(Event.Outcome other) {
            return other.name().equalsIgnoreCase(outcome);
        }

        boolean isWhole() {
            return name != null && Stream.of(Event.Outcome.values()).anyMatch(this::is);
        }

        String words() {
            return Timeline.words(Event.Outcome.valueOf(outcome.toUpperCase(Locale.ROOT)));
        }
    }

    private Timeline(List<Step> steps) {
        this.steps = steps;
        this.micros = steps.stream().mapToLong(step -> step.start + step.micros).reduce(1, Math::max);
    }

    /** Where the trace of the last build that did any work on the libraries is kept. */
    public static Path file(Path output) {
        return Engine.stateDirectory(output).resolve(Trace.FILE_NAME);
    }

    public static Timeline read(Path trace) throws IOException {
        try {
            TraceFile file = Json.read(trace, TraceFile.class);
            boolean whole = file != null
                    && file.traceEvents() != null
                    && file.traceEvents().stream().allMatch(step -> step != null && step.isWhole());
            return new Timeline(whole ? file.traceEvents() : List.of());
        } catch (JsonParseException damaged) {
            // The next build that does any work writes another.
            return new Timeline(List.of());
        }
    }

    Html html() {
        return Html.of("div").add(legend()).add(chart()).add(list());
    }

    private Html legend() {
        Html legend = Html.of("ul", "legend").add(Html.of("li").text(time(micros) + " in all"));
        for (Event.Outcome outcome :
                List.of(Event.Outcome.RAN, Event.Outcome.CACHED, Event.Outcome.CURRENT, Event.Outcome.FAILED)) {
            long count = steps.stream().filter(step -> step.is(outcome)).count();
            if (count > 0 || outcome != Event.Outcome.FAILED) {
                legend.add(Html.of("li")
                        .add(Html.of("span", "key " + outcome.name().toLowerCase(Locale.ROOT)))
                        .text(Html.number(count) + " " + words(outcome)));
            }
        }
        return legend;
    }

    private Html chart() {
        Map<Integer, Html> lanes = new TreeMap<>();
        // The shortest come last, so that they are drawn on top: a cache hit is wider on the page than it was long.
        for (Step step : longestFirst()) {
            lanes.computeIfAbsent(step.lane, lane -> Html.of("div", "lane"))
                    .add(Html.of("div", "step " + step.outcome)
                            .with("style", "left:" + percent(step.start) + ";width:" + percent(step.micros))
                            .with("title", step.name + ": " + step.words() + ", " + time(step.micros))
                            .add(Html.of("span").text(step.name)));
        }
        Html chart = Html.of("div", "chart");
        lanes.values().forEach(chart::add);
        Html axis = Html.of("div", "axis");
        for (int tick = 0; tick <= TICKS; tick++) {
            axis.add(Html.of("span").text(time(micros * tick / TICKS)));
        }
        return chart.add(axis);
    }

    private Html list() {
        Html body = Html.of("tbody");
        for (Step step : longestFirst()) {
            body.add(Html.of("tr")
                    .add(Html.of("td").text(step.name))
                    .add(Html.of("td").text(step.words()))
                    .add(Html.of("td", "number").text(time(step.micros))));
        }
        Html head =
                Tables.headings("Step", "Outcome").add(Html.of("th", "number").text("Time"));
        return Html.of("details")
                .add(Html.of("summary").text("All steps, longest first"))
                .add(Tables.framed(
                        Html.of("table").add(Html.of("thead").add(head)).add(body)));
    }

    private List<Step> longestFirst() {
        return steps.stream()
                .sorted(Comparator.comparingLong(Step::micros).reversed())
                .toList();
    }

    private static String words(Event.Outcome outcome) {
        return switch (outcome) {
            case RAN -> "ran";
            case CACHED -> "from the cache";
            case CURRENT -> "up to date";
            case FAILED -> "failed";
        };
    }

    private String percent(long part) {
        return String.format(Locale.ROOT, "%.3f%%", 100.0 * part / micros);
    }

    private static String time(long micros) {
        return micros < 1_000_000 ? micros / 1000 + " ms" : String.format(Locale.ROOT, "%.1f s", micros / 1e6);
    }
}
