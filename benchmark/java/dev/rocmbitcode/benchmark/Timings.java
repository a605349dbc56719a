package dev.rocmbitcode.benchmark;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** The times of one case on each side that took part. Each is logged as it arrives, which shows the spread. */
final class Timings {
    private final String label;
    private final Map<Side, Samples> samples = new EnumMap<>(Side.class);

    Timings(String label) {
        this.label = label;
    }

    static String format(double seconds) {
        return String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds);
    }

    void add(Side side, double seconds) {
        System.err.println(label + ", " + side.title() + ": " + format(seconds));
        samples.computeIfAbsent(side, unused -> new Samples()).add(seconds);
    }

    OptionalDouble median(Side side) {
        Samples taken = samples.get(side);
        return taken == null ? OptionalDouble.empty() : OptionalDouble.of(taken.median());
    }

    /** How many times faster than CMake + Ninja the plugin is. */
    OptionalDouble speedup() {
        OptionalDouble ours = median(Side.OURS);
        OptionalDouble ninja = median(Side.NINJA);
        return ours.isPresent() && ninja.isPresent()
                ? OptionalDouble.of(ninja.getAsDouble() / ours.getAsDouble())
                : OptionalDouble.empty();
    }

    Map<Side, String> cells() {
        Map<Side, String> cells = new EnumMap<>(Side.class);
        samples.forEach((side, taken) -> cells.put(side, format(taken.median())));
        return cells;
    }
}
