package dev.rocmbitcode.build.config;

import org.jspecify.annotations.Nullable;

/** A {@code <replacement>} in text IR. */
public final class ReplacementElement extends CompoundElement {
    @Nullable
    String pattern;

    @Nullable
    String with;

    @Nullable
    String optional;
}
