package dev.rocmbitcode.benchmark;

import java.util.ArrayList;
import java.util.List;

/** Repeated timings of one thing. */
final class Samples {
    private final List<Double> seconds = new ArrayList<>();

    void add(double sample) {
        seconds.add(sample);
    }

    double median() {
        List<Double> sorted = seconds.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
