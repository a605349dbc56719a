package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Diagnostics;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Listener;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.plugin.logging.Log;

/** Turns what the engine does into a short log. The same diagnostics for several targets are shown once. */
final class BuildLog implements Listener {
    private final Log log;
    private final Set<String> shown = ConcurrentHashMap.newKeySet();

    BuildLog(Log log) {
        this.log = log;
    }

    @Override
    public void started(Action action, int number, int total, String reason) {
        String padding = " "
                .repeat(Math.max(
                        0,
                        String.valueOf(total).length() - String.valueOf(number).length()));
        log.info("[" + padding + number + "/" + total + "] " + action.name() + " (" + reason + ")");
    }

    @Override
    public void finished(Event event) {
        if (log.isDebugEnabled()) {
            log.debug(event.action().name() + ": " + event.outcome() + " in "
                    + event.duration().toMillis() + " ms");
        }
        if (!event.messages().isEmpty() && shown.add(Diagnostics.forAnyTarget(event.messages()))) {
            log.warn(event.action().name() + ":\n" + event.messages().stripTrailing());
        }
    }

    @Override
    public void note(String message) {
        log.info(message);
    }

    @Override
    public void warn(String message) {
        log.warn(message);
    }

    @Override
    public void debug(String message) {
        log.debug(message);
    }

    /** Logs one line for each finished file, and one with the totals. */
    void summarize(List<Event> events, Duration time) {
        List<String> files = events.stream()
                .filter(event -> event.action().has(Action.Trait.PUBLISHED))
                .map(Event::summary)
                .filter(line -> !line.isEmpty())
                .sorted()
                .toList();
        files.forEach(log::info);
        List<Event.Outcome> compiles = events.stream()
                .filter(event -> event.action().has(Action.Trait.COMPILES))
                .map(Event::outcome)
                .toList();
        int cached = Collections.frequency(compiles, Event.Outcome.CACHED);
        long tenths = (time.toMillis() + 50) / 100;
        log.info((files.isEmpty() ? "Done" : files.size() + (files.size() == 1 ? " library" : " libraries"))
                + " in " + tenths / 10 + "." + tenths % 10 + " s: "
                + Collections.frequency(compiles, Event.Outcome.RAN) + " compiled, "
                + (cached == 0 ? "" : cached + " from the cache, ")
                + Collections.frequency(compiles, Event.Outcome.CURRENT) + " up to date");
    }
}
