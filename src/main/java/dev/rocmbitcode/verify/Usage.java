package dev.rocmbitcode.verify;

/**
 * What a kernel or a function takes of the GPU, according to the back end.
 *
 * @param shown the symbol, demangled
 * @param codeBytes known for an export only
 * @param scratchBytes for each lane
 * @param ldsBytes known for a kernel only, as LDS is laid out for each kernel
 * @param dynamicStack whether a kernel needs an unknown amount of scratch on top
 */
public record Usage(
        String symbol,
        String shown,
        long codeBytes,
        int vgprs,
        int sgprs,
        long scratchBytes,
        long ldsBytes,
        boolean dynamicStack) {}
