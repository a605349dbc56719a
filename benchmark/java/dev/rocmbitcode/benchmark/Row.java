package dev.rocmbitcode.benchmark;

import java.util.Map;
import java.util.OptionalDouble;

/** One line of the table. A side that was not measured has no cell. */
record Row(String title, Map<Side, String> cells, OptionalDouble ratio, String target, Verdict verdict) {
    static Row failed(String title) {
        return new Row(title, Map.of(), OptionalDouble.empty(), "-", Verdict.FAILED);
    }

    static Row withoutTarget(String title, Timings timings) {
        return new Row(title, timings.cells(), timings.speedup(), "none", Verdict.NONE);
    }

    static Row fasterBy(double factor, String title, Timings timings) {
        OptionalDouble speedup = timings.speedup();
        return new Row(
                title,
                timings.cells(),
                speedup,
                factor == 1 ? "no slower" : factor + "x faster",
                speedup.isPresent() ? Verdict.of(speedup.getAsDouble() >= factor) : Verdict.NONE);
    }
}
