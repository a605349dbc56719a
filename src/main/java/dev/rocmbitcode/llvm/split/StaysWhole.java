package dev.rocmbitcode.llvm.split;

/** Says why a module is optimized whole. It is no error: the result is as good, and only takes longer. */
public final class StaysWhole extends Exception {
    private static final long serialVersionUID = 1L;

    /** The reason completes "it is optimized whole, as". */
    public StaysWhole(String reason) {
        super(reason);
    }
}
