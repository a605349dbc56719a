package dev.rocmbitcode.llvm.split;

import static dev.rocmbitcode.testing.Hip.include;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.testing.Project;
import java.util.stream.IntStream;

/** Sources of a library that the plugin takes for large, and that LLVM still optimizes at once. */
public final class LargeLibrary {
    /** heavy(x) is a thousand nested calls, which fold into one multiplication. It needs no header. */
    public static final String HEAVY = """
            #pragma once
            template <int N> __device__ inline unsigned nest(unsigned x) { return nest<N - 1>(nest<N - 1>(x)); }
            template <> __device__ inline unsigned nest<0>(unsigned x) { return x * 3; }
            __device__ inline unsigned heavy(unsigned x) { return nest<10>(x); }
            """;

    private LargeLibrary() {}

    /** Exports named {@code prefix} and a number, N, each of which returns heavy(x) plus an expression. */
    public static String exports(String prefix, int count, String expression) {
        return IntStream.range(0, count)
                .mapToObj(i ->
                        "extern \"C\" __device__ unsigned %s%d(unsigned x) { constexpr int N = %d; return heavy(x) + N + %s; }\n"
                                .formatted(prefix, i, i, expression))
                .collect(joining());
    }

    /** Adds heavy.h, and enough exports for about four pieces. */
    public static Project in(Project project) {
        return project.source("heavy.h", HEAVY).source("bulk.hip", include("heavy.h") + exports("bulk", 120, "0"));
    }
}
