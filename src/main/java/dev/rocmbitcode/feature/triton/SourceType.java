package dev.rocmbitcode.feature.triton;

/**
 * The type of a parameter or a result, as the source declares it.
 *
 * @param spelling as in C++
 * @param dtype Triton's name for it, or for what it points to; empty if Triton has none
 */
record SourceType(String spelling, String dtype, boolean pointer) {
    static final SourceType VOID = new SourceType("void", "", false);

    SourceType spelled(String other) {
        return new SourceType(other, dtype, pointer);
    }
}
