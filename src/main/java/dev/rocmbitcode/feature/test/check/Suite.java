package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.build.config.Values;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A kind of test. Each has a report of its own. */
public enum Suite {
    EXPORTS,
    KERNELS,
    PROGRAMS,
    BUDGETS,
    CONSUMERS,
    API;

    /** The suite that a user has named in skipSuites. */
    public static Suite named(String name) {
        return Stream.of(values())
                .filter(suite -> suite.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Values.invalid("skipSuites", name, "some of " + List.of(values()) + "."));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
