package dev.rocmbitcode.build.config;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A search for files by globs, which can be repeated.
 *
 * @param filter must also accept a file's name
 */
public record Scan(Path folder, List<String> includes, List<String> excludes, Predicate<String> filter) {
    /** The names of the selected files, as {@link Globs#scan} gives them. Each folder that is listed is reported. */
    public List<String> run(Consumer<Path> entering) {
        return Globs.scan(folder, includes, excludes, entering).stream()
                .filter(filter)
                .toList();
    }
}
