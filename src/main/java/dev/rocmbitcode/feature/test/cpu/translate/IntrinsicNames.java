package dev.rocmbitcode.feature.test.cpu.translate;

import java.util.regex.Pattern;

/** Tells by their names which intrinsics the host's back end compiles, and which go to the runtime. */
final class IntrinsicNames {
    /** The intrinsics that only the GPU's back end knows, or that mean something else to the host's. */
    private static final Pattern FOR_THE_RUNTIME =
            Pattern.compile("llvm\\.(amdgcn\\.|r600\\.|(debug|ubsan)?trap|read\\w+counter|(read|write)_\\w*register"
                    + "|(get|set|reset)\\.(rounding|fp)|fptrunc\\.round|experimental\\.constrained|canonicalize).*");

    private IntrinsicNames() {}

    static boolean isForTheRuntime(String name) {
        return FOR_THE_RUNTIME.matcher(name).matches();
    }

    static boolean isForTheHost(String name) {
        return name.startsWith("llvm.") && !isForTheRuntime(name);
    }

    /** Whether it is memcpy, memmove or memset. */
    static boolean writesRange(String name) {
        return name.matches("llvm\\.mem(cpy|move|set)\\..*");
    }

    /** The name of a host's intrinsic for pointers of one address space. */
    static String onTheHost(String name) {
        // The GPU always fuses a multiplication and an addition where it may.
        return name.replaceAll("(?<=\\.|\\.v\\d{1,3})p\\d+\\b", "p0").replace("llvm.fmuladd.", "llvm.fma.");
    }

    /** A name for read_register that says which register it reads. */
    static String reading(String register, String name) {
        return name.replace("read_register.", "read_register." + register + ".");
    }
}
