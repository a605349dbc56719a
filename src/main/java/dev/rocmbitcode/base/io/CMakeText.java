package dev.rocmbitcode.base.io;

/** Spells text for CMake, so that nothing in it is expanded. */
public final class CMakeText {
    private CMakeText() {}

    public static String quote(String text) {
        return '"' + escape(text) + '"';
    }

    /** For a part of a quoted argument. */
    public static String escape(String text) {
        return text.replaceAll("[\\\\\"$@]", "\\\\$0");
    }
}
