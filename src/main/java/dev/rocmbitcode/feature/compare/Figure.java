package dev.rocmbitcode.feature.compare;

import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.feature.test.exports.Costs;
import dev.rocmbitcode.feature.test.exports.Measure;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.Locale;

/**
 * One figure on both sides. Each may be {@link Usage#UNKNOWN}.
 *
 * @param openBefore whether it is only a lower bound, as for a stack of unknown size
 */
record Figure(Measure measure, long before, long after, boolean openBefore, boolean openAfter) {
    static Figure of(Measure measure, Costs.Cost before, Costs.Cost after) {
        boolean stack = measure == Measure.SCRATCH;
        return new Figure(
                measure,
                measure.of(before),
                measure.of(after),
                stack && before.usage().dynamicStack(),
                stack && after.usage().dynamicStack());
    }

    boolean isKnown() {
        return before != Usage.UNKNOWN && after != Usage.UNKNOWN;
    }

    boolean hasChanged() {
        return before != after || openBefore != openAfter;
    }

    /** How much has changed, for putting the largest changes first. */
    double weight() {
        return (double) Math.abs(after - before) / Math.max(1, before);
    }

    /** More waves are no cost, and a figure that is not known may be of any size. */
    boolean exceeds(Growth limit) {
        return measure != Measure.OCCUPANCY
                && (!isKnown() || (openAfter && !openBefore) || !limit.allows(before, after));
    }

    @Override
    public String toString() {
        boolean hasShare = isKnown() && before > 0 && before != after && measure != Measure.OCCUPANCY;
        return side(before, openBefore) + " → " + side(after, openAfter)
                + (hasShare ? String.format(Locale.ROOT, " (%+.1f%%)", 100.0 * (after - before) / before) : "");
    }

    private static String side(long value, boolean open) {
        return value == Usage.UNKNOWN ? "unknown" : Markup.number(value) + (open ? " or more" : "");
    }
}
