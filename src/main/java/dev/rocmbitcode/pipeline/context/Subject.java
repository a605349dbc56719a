package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.model.library.Platform;

/** One library on one platform, which is what most stages work on. */
public record Subject(String library, Platform platform) {
    /** The name of an action on this library and platform, such as {@code link wave gfx90a}. */
    public String action(String verb) {
        return verb + " " + library + " " + platform;
    }

    /** As a message names it: {@code wave (gfx90a)}. */
    @Override
    public String toString() {
        return library + " (" + platform + ")";
    }
}
