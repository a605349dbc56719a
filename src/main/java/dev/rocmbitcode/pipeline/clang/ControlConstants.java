package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Processors;

/** The values of the {@code __oclc_} constants for a GPU, with precise math, for links that have no device libraries to take them from. */
public final class ControlConstants {
    private ControlConstants() {}

    /** A module that defines them, as text. */
    public static String module(GpuTarget target, int waveSize, int version) {
        return constant("ISA_version", "i32", isaVersion(target))
                + constant("ABI_version", "i32", version * 100)
                + constant("wavefrontsize64", "i8", waveSize == 64 ? 1 : 0)
                + constant("wavefrontsize_log2", "i32", waveSize == 64 ? 6 : 5)
                + constant("correctly_rounded_sqrt32", "i8", 1)
                + constant("daz_opt", "i8", 0)
                + constant("finite_only_opt", "i8", 0)
                + constant("unsafe_math_opt", "i8", 0);
    }

    /** 9010 for gfx90a, and 10300 for gfx1030. A generic target has the number of its first processor. */
    private static int isaVersion(GpuTarget target) {
        String processor = Processors.FAMILIES.stream()
                .filter(family -> family.generic().equals(target.processor()))
                .map(family -> family.members().get(0))
                .findFirst()
                .orElse(target.processor())
                .replaceFirst("-.*", "");
        int end = processor.length();
        return target.generation() * 1000
                + Character.digit(processor.charAt(end - 2), 16) * 100
                + Character.digit(processor.charAt(end - 1), 16);
    }

    private static String constant(String name, String type, int value) {
        return "@__oclc_" + name + " = linkonce_odr hidden local_unnamed_addr addrspace(4) constant " + type + " "
                + value + "\n";
    }
}
