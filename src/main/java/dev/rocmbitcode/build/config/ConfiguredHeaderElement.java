package dev.rocmbitcode.build.config;

import org.jspecify.annotations.Nullable;

/** A {@code <configuredHeader>}. */
public final class ConfiguredHeaderElement extends CompoundElement {
    @Nullable
    String template;

    @Nullable
    String name;

    @Nullable
    String atOnly;

    @Nullable
    String escapeQuotes;
}
