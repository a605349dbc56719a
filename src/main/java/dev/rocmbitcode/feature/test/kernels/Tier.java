package dev.rocmbitcode.feature.test.kernels;

import java.util.Locale;

/** How much testing is asked for. Each tier includes those before it. */
public enum Tier {
    QUICK,
    STANDARD,
    COMPREHENSIVE,
    FULL;

    public boolean includes(Tier other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
