package dev.rocmbitcode.feature.test.check;

import java.util.Locale;

/** A kind of test. Each has a report of its own. */
public enum Suite {
    EXPORTS,
    KERNELS,
    PROGRAMS,
    BUDGETS,
    CONSUMERS,
    API;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
