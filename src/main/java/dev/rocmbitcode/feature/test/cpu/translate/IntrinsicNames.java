package dev.rocmbitcode.feature.test.cpu.translate;

import java.util.regex.Pattern;

/** Tells by their names which intrinsics the host's back end compiles, and which go to the runtime. */
final class IntrinsicNames {
    /** The intrinsics that only the GPU's back end knows, or that mean something else to the host's. */
    private static final Pattern FOR_THE_RUNTIME = Pattern.compile(
            "llvm\\.(amdgcn\\.|r600\\.|rocm_cpu\\.|instrprof\\.|(debug|ubsan)?trap|read\\w+counter|(read|write)_\\w*register"
                    + "|(get|set|reset)\\.(rounding|fp)|fptrunc\\.round|experimental\\.constrained).*");

    private static final Pattern TYPES = Pattern.compile("(\\.(v\\d+)?(bf|[ifp])\\d+)+$");
    private static final Pattern PAUSES = Pattern.compile("llvm\\.amdgcn\\.(wave\\.barrier|sched\\..*|iglp\\.opt"
            + "|s\\.(nop|setprio|dcache\\..*|prefetch\\.data.*))");
    private static final Pattern ACCESSES = Pattern.compile("\\.(atomic|load|store|ds\\.f(add|min|max))\\b");

    private static final Pattern FLUSHES =
            Pattern.compile("llvm\\.amdgcn\\.(buffer\\.wbinvl1.*|s\\.(waitcnt|wait\\..*cnt))");
    private static final Pattern MOVES = Pattern.compile(
            "llvm\\.amdgcn\\.(read(first)?lane|writelane|ds\\.(b?permute|swizzle)|mov\\.dpp8?|update\\.dpp|permlane(x?16|64))");

    private IntrinsicNames() {}

    /** Whether code that calls it orders its accesses by hand. */
    static boolean flushes(String name) {
        return FLUSHES.matcher(name).matches();
    }

    /** Whether it gives a lane the value of an operand, which may be another lane's. */
    static boolean moves(String callee) {
        return MOVES.matcher(stem(callee)).matches();
    }

    /** Whether it is one whose result is a function of its operands, as far as its name tells. */
    static boolean computes(String callee) {
        return !stem(callee).isEmpty() && !moves(callee) && !accessesMemory(callee);
    }

    static boolean isForTheHost(String name) {
        return name.startsWith("llvm.") && !FOR_THE_RUNTIME.matcher(name).matches();
    }

    /** The name of what is called, without the {@code @} and the types at its end. Nothing unless it is an intrinsic. */
    static String stem(String callee) {
        return callee.startsWith("@llvm.") ? TYPES.matcher(callee.substring(1)).replaceFirst("") : "";
    }

    static boolean describesLaunch(String callee) {
        return callee.equals("@llvm.amdgcn.dispatch.ptr") || callee.equals("@llvm.amdgcn.implicitarg.ptr");
    }

    static boolean traps(String name) {
        return name.equals("llvm.trap");
    }

    /** Whether it only schedules, or fills a cache. None of that is needed where each access is done at once. */
    static boolean onlyPauses(String name) {
        return PAUSES.matcher(name).matches();
    }

    /** Whether it is one for the runtime that may read or write memory. */
    static boolean accessesMemory(String name) {
        return ACCESSES.matcher(name).find();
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
