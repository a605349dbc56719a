package dev.rocmbitcode.feature.report;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.engine.Event;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Draws a {@link Timeline}: a row for each worker, and a bar for each step. */
final class TimelineChart {
    private static final int TICKS = 4;

    private final List<Timeline.Step> steps;
    private final long origin;
    private final long micros;

    TimelineChart(Timeline timeline) {
        this.steps = timeline.steps();
        this.origin = timeline.origin();
        this.micros = steps.stream()
                .mapToLong(step -> step.start() - origin + step.micros())
                .reduce(1, Math::max);
    }

    Markup html() {
        return Markup.of("div").add(legend()).add(chart()).add(list());
    }

    private Markup legend() {
        Markup legend = Markup.of("ul", "legend").add(Markup.of("li").text(time(micros) + " in all"));
        for (Event.Outcome outcome :
                List.of(Event.Outcome.RAN, Event.Outcome.CACHED, Event.Outcome.CURRENT, Event.Outcome.FAILED)) {
            long count =
                    steps.stream().filter(step -> step.outcome() == outcome).count();
            if (count > 0 || outcome != Event.Outcome.FAILED) {
                legend.add(Markup.of("li")
                        .add(Markup.of("span", "key " + outcome.name().toLowerCase(Locale.ROOT)))
                        .text(Markup.number(count) + " " + words(outcome)));
            }
        }
        return legend;
    }

    private Markup chart() {
        Map<Integer, Markup> lanes = new TreeMap<>();
        // The shortest come last, so that they are drawn on top: a bar has a minimum width, so they can overlap.
        for (Timeline.Step step : longestFirst()) {
            lanes.computeIfAbsent(step.lane(), lane -> Markup.of("div", "lane"))
                    .add(Markup.of("div", "step " + step.outcome().name().toLowerCase(Locale.ROOT))
                            .with(
                                    "style",
                                    "left:" + percent(step.start() - origin) + ";width:" + percent(step.micros()))
                            .with("title", step.name() + ": " + words(step.outcome()) + ", " + time(step.micros()))
                            .add(Markup.of("span").text(step.name())));
        }
        Markup chart = Markup.of("div", "chart");
        lanes.values().forEach(chart::add);
        Markup axis = Markup.of("div", "axis");
        for (int tick = 0; tick <= TICKS; tick++) {
            axis.add(Markup.of("span").text(time(micros * tick / TICKS)));
        }
        return chart.add(axis);
    }

    private Markup list() {
        Markup body = Markup.of("tbody");
        for (Timeline.Step step : longestFirst()) {
            body.add(Markup.of("tr")
                    .add(Markup.of("td").text(step.name()))
                    .add(Markup.of("td").text(words(step.outcome())))
                    .add(Markup.of("td", "number").text(time(step.micros()))));
        }
        Markup head =
                Tables.headings("Step", "Outcome").add(Markup.of("th", "number").text("Time"));
        return Markup.of("details")
                .add(Markup.of("summary").text("All steps, longest first"))
                .add(Tables.framed(
                        Markup.of("table").add(Markup.of("thead").add(head)).add(body)));
    }

    private List<Timeline.Step> longestFirst() {
        return steps.stream()
                .sorted(Comparator.comparingLong(Timeline.Step::micros).reversed())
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
