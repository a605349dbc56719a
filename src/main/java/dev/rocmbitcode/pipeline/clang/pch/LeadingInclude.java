package dev.rocmbitcode.pipeline.clang.pch;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A header that a translation unit includes in full before its own code starts, and so a candidate for precompiling.
 *
 * @param name the include name that finds it on the search path
 * @param file its path, if it is a project header
 * @param cost about how many milliseconds it takes to parse
 * @param open the include stack at the point where it is included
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
