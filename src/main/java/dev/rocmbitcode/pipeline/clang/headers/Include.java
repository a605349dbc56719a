package dev.rocmbitcode.pipeline.clang.headers;

import org.jspecify.annotations.Nullable;

/**
 * A header's name, as a directive or {@code __has_include} gives it.
 *
 * @param quoted whether it is first looked for beside the file that names it
 * @param next whether the search goes on past a match, as for {@code #include_next}
 */
public record Include(String name, boolean quoted, boolean next) {

    /** Reads {@code "name"} or {@code <name>} at an index, or gives null. */
    static @Nullable Include at(String text, int start, boolean next) {
        boolean quoted = text.startsWith("\"", start);
        int end = quoted || text.startsWith("<", start) ? text.indexOf(quoted ? '"' : '>', start + 1) : -1;
        if (end <= start + 1 || end - start > 1000) {
            return null;
        }
        String name = text.substring(start + 1, end);
        boolean plausible = name.indexOf('\n') < 0 && name.indexOf('\0') < 0;
        return plausible ? new Include(name, quoted, next) : null;
    }

    public String fileName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
