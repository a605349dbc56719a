package dev.rocmbitcode.model.library;

import java.util.List;
import java.util.stream.Stream;

/**
 * Facts about AMD's processors that a toolchain cannot be asked for: which ones a generic target covers, and which ones
 * exist beyond those that the toolchain knows. They come from LLVM's AMDGPUUsage and GCNProcessors.td.
 */
public final class Processors {
    public static final List<Family> FAMILIES = List.of(
            new Family("gfx9-generic", "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c"),
            new Family("gfx9-4-generic", "gfx940 gfx941 gfx942 gfx950"),
            new Family("gfx10-1-generic", "gfx1010 gfx1011 gfx1012 gfx1013"),
            new Family("gfx10-3-generic", "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"),
            new Family("gfx11-generic", "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1154"),
            new Family("gfx11-7-generic", "gfx1170 gfx1171 gfx1172"),
            new Family("gfx12-generic", "gfx1200 gfx1201"),
            new Family("gfx12-5-generic", "gfx1250 gfx1251"),
            new Family("gfx13-generic", "gfx1310"));

    /** The processors from gfx9 on that no generic target covers. Every toolchain knows the earlier ones. */
    private static final List<String> SINGLES = List.of("gfx908", "gfx90a", "gfx1250-strict");

    /** The forerunners of gfx942, which LLVM has dropped. */
    private static final List<String> RETIRED = List.of("gfx940", "gfx941");

    /** A generic target, and the processors that run its code. */
    public record Family(String generic, List<String> members) {
        private Family(String generic, String members) {
            this(generic, List.of(members.split(" ", -1)));
        }
    }

    private Processors() {}

    /** Every processor and generic target in the table. */
    public static List<String> all() {
        return Stream.concat(
                        FAMILIES.stream()
                                .flatMap(family ->
                                        Stream.concat(Stream.of(family.generic()), family.members().stream())),
                        SINGLES.stream())
                .toList();
    }

    /** Whether a compiler that offers these processors lacks this one because LLVM has dropped it. */
    public static boolean isRetired(String processor, List<String> offered) {
        return RETIRED.contains(processor) && offered.contains("gfx942");
    }
}
