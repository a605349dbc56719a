package dev.rocmbitcode.clang.pch;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A header that a unit has included in full before its own code starts, and that could be included earlier instead.
 *
 * @param name by which the search path leads to it
 * @param file where it is, for one of the project's
 * @param cost about how many milliseconds it takes to parse
 * @param open the files that were being read at that point
 * @param guards the include guards of those files
 * @param macros the other macros that those files had defined
 */
record LeadingInclude(
        String name,
        Kind kind,
        @Nullable Path file,
        int cost,
        List<Path> open,
        Map<String, Path> guards,
        List<String> macros) {

    enum Kind {
        ROCM,
        STANDARD,
        PROJECT
    }
}
