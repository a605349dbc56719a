package dev.rocmbitcode.llvm.ir;

/**
 * A function, variable or alias of a module.
 *
 * @param defined whether the module holds its body or value
 * @param hidden whether its visibility is other than the default
 * @param signature its type without names or optimization hints, such as {@code float (ptr, i32)}
 * @param instructions the size of a function's body
 */
public record Symbol(
        String name, Kind kind, Linkage linkage, boolean defined, boolean hidden, String signature, int instructions) {

    /** What a symbol is. */
    public enum Kind {
        FUNCTION,
        KERNEL,
        ALIAS,
        /** A {@code __device__} or {@code __constant__} variable that the host can look up. */
        HOST_VARIABLE,
        /** A {@code __shared__} variable. */
        SHARED_VARIABLE,
        /** A {@code __shared__} array whose size is given when the kernel is launched. */
        DYNAMIC_SHARED,
        VARIABLE,
        CONSTANT
    }

    public boolean isFunction() {
        return kind == Kind.FUNCTION || kind == Kind.KERNEL;
    }

    /** Whether another module can link against it. */
    public boolean isVisible() {
        return defined && !linkage.isLocal() && linkage != Linkage.APPENDING;
    }

    /** Whether another module must define it before this module can become a code object. */
    public boolean isUnresolved() {
        return !defined && linkage != Linkage.EXTERN_WEAK && kind != Kind.DYNAMIC_SHARED && !name.startsWith("llvm.");
    }

    Symbol withInstructions(int count) {
        return new Symbol(name, kind, linkage, defined, hidden, signature, count);
    }
}
