package dev.rocmbitcode.pipeline.plan;

/** How far a goal takes the libraries. Each of the first four includes those before it. */
public enum Milestone {
    COMPILED,
    LINKED,
    OPTIMIZED,
    FINISHED,
    /** The host libraries, and the bitcode that their kernels may call. */
    HOST
}
