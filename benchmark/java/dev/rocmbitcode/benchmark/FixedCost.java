package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Times cold builds of a tiny project, and shows what the plugin adds to Ninja's work and Maven's own start. */
record FixedCost(Contest contest, int repeats) {
    Row row(String title) throws IOException, InterruptedException {
        Samples skips = new Samples();
        for (int repeat = 0; repeat < repeats; repeat++) {
            contest.buildCold(1);
            if (contest.ours().isPresent()) {
                skips.add(contest.ours().get().skip());
            }
        }
        Timings cold = contest.cold();
        Map<Side, String> cells = cold.cells();
        OptionalDouble ours = cold.median(Side.OURS);
        OptionalDouble ninja = cold.median(Side.NINJA);
        if (ours.isPresent() && ninja.isPresent()) {
            double over = ours.getAsDouble() - ninja.getAsDouble() - skips.median();
            String detail = String.format(
                    Locale.ROOT, " (%+.2f s over Ninja plus a skip of %s)", over, Timings.format(skips.median()));
            cells.merge(Side.OURS, detail, String::concat);
        }
        return new Row(title, cells, cold.speedup(), "none", Verdict.NONE);
    }
}
