package dev.rocmbitcode.build.config;

/** An element that is made of other elements, such as a {@code <budget>}. */
public abstract class CompoundElement {
    /**
     * Maven calls this if the element holds text instead. Without this method it would fail with a message about Java
     * classes, before the plugin's own check of the configuration could say what to write.
     */
    public void set(String text) {}
}
