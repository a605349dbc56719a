package dev.rocmbitcode.feature.test.coverage;

import java.math.BigDecimal;
import java.util.stream.Stream;

/** How many of some lines, branches or functions were reached. */
public record Share(long reached, long all) {
    static Share of(Stream<Long> counts) {
        return sum(counts.map(count -> new Share(count > 0 ? 1 : 0, 1)));
    }

    static Share sum(Stream<Share> shares) {
        return shares.reduce(
                new Share(0, 0), (one, other) -> new Share(one.reached + other.reached, one.all + other.all));
    }

    String lcov(String kind) {
        return kind + "F:" + all + "\n" + kind + "H:" + reached + "\n";
    }

    /** It is rounded down, so that it never seems to meet a minimum that it misses. */
    @Override
    public String toString() {
        return reached + " of " + all + (all == 0 ? "" : " (" + BigDecimal.valueOf(1000 * reached / all, 1) + "%)");
    }
}
