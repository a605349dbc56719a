package dev.rocmbitcode.build.config;

import org.jspecify.annotations.Nullable;

/**
 * An {@code <enabled>} element. It is a class because, for a String field, Maven gives null both for an absent element
 * (which means on) and for an unset property (which means off).
 */
public final class Switch {
    private @Nullable String text;

    /** Maven calls this with the element's text, if that has a value. */
    public void set(String value) {
        text = value;
    }

    boolean isOn() {
        return isOn(text);
    }

    /** Text that is empty, or that still refers to a property, is off. */
    public static boolean isOn(@Nullable String text) {
        return text != null && !text.contains("${") && Values.isOn("enabled", text, false);
    }
}
