package dev.rocmbitcode.pipeline.hsaco;

/**
 * The GPU resources that a kernel or a function uses, according to the back end. Any figure may be {@link #UNKNOWN}.
 *
 * @param shown the symbol, demangled
 * @param codeBytes known for an export only
 * @param scratchBytes for each lane
 * @param ldsBytes zero for a function, as LDS is laid out for each kernel
 * @param dynamicStack whether it needs an unknown amount of scratch on top
 */
public record Usage(
        String symbol,
        String shown,
        boolean kernel,
        long codeBytes,
        int vgprs,
        int sgprs,
        long scratchBytes,
        long ldsBytes,
        boolean dynamicStack) {

    /** A figure that the back end did not give, or gave in a form that cannot be read. */
    public static final int UNKNOWN = -1;

    /** A function of which nothing is known. */
    public static Usage unknown(String symbol, String shown) {
        return new Usage(symbol, shown, false, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 0, false);
    }

    public boolean hasAllFigures() {
        return codeBytes != UNKNOWN
                && vgprs != UNKNOWN
                && sgprs != UNKNOWN
                && scratchBytes != UNKNOWN
                && ldsBytes != UNKNOWN;
    }
}
