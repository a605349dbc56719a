package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps of one build of the plugin, from its trace of one event a line. */
record Trace(Path file, List<String> events) {
    private static final Pattern OUTCOME = field("cat", "\"(\\w+)\"");
    private static final Pattern NAME = field("name", "\"([^\"]*)");
    private static final Pattern MICROS = field("dur", "(\\d+)");
    private static final Pattern ID = field("id", "(\\d+)");
    private static final Pattern AFTER = field("after", "\\[([\\d,\\s]*)]");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final List<String> OUTCOMES = List.of("ran", "cached", "current");
    private static final List<String> COMPILER_OR_OPT =
            List.of("precompile", "compile", "internalize", "split", "optimize");

    static Trace read(Path file) throws IOException {
        List<String> lines = Files.exists(file) ? Files.readAllLines(file, UTF_8) : List.of();
        List<String> events =
                lines.stream().filter(line -> value(NAME, line).isPresent()).toList();
        // Otherwise a change of format would read as a build that ran nothing.
        if (events.stream()
                .noneMatch(event ->
                        value(OUTCOME, event).filter(OUTCOMES::contains).isPresent())) {
            throw new IOException(file + " is missing or lists no action.");
        }
        return new Trace(file, events);
    }

    int actions() {
        return runs("");
    }

    int compilerOrOptRuns() {
        return COMPILER_OR_OPT.stream().mapToInt(this::runs).sum();
    }

    /** How many actions really ran whose names start with a prefix. */
    int runs(String prefix) {
        return (int) events.stream()
                .filter(event -> value(OUTCOME, event).equals(Optional.of("ran")))
                .filter(event -> value(NAME, event).orElseThrow().startsWith(prefix))
                .count();
    }

    /** The seconds of the slowest chain of steps in which each waited for the one before. */
    double longestPath() throws IOException {
        Map<String, String> byId = new HashMap<>();
        for (String event : events) {
            if (byId.put(required(ID, "id", event), event) != null) {
                throw new IOException(file + " has a second event with the id of " + event);
            }
        }
        Map<String, Long> ends = new HashMap<>();
        long longest = 0;
        for (String id : byId.keySet()) {
            longest = Math.max(longest, end(id, byId, ends));
        }
        return longest / 1e6;
    }

    /** When a step would end if every step started as soon as it could. A step being worked out has a negative end. */
    private long end(String id, Map<String, String> byId, Map<String, Long> ends) throws IOException {
        String event = byId.get(id);
        if (event == null) {
            throw new IOException(file + " has an event that waited for " + id + ", but none with that id.");
        }
        Long known = ends.putIfAbsent(id, -1L);
        if (known != null) {
            if (known < 0) {
                throw new IOException(file + " has an event that waited for itself: " + event);
            }
            return known;
        }
        long start = 0;
        for (Matcher earlier = NUMBER.matcher(required(AFTER, "after", event)); earlier.find(); ) {
            start = Math.max(start, end(earlier.group(), byId, ends));
        }
        long end = start + Long.parseLong(required(MICROS, "dur", event));
        ends.put(id, end);
        return end;
    }

    private String required(Pattern field, String name, String event) throws IOException {
        return value(field, event).orElseThrow(() -> new IOException(file + " has no '" + name + "' in " + event));
    }

    private static Optional<String> value(Pattern field, String event) {
        Matcher matcher = field.matcher(event);
        return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    private static Pattern field(String name, String value) {
        return Pattern.compile("\"" + name + "\"\\s*:\\s*" + value);
    }
}
