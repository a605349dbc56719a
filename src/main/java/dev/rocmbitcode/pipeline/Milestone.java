package dev.rocmbitcode.pipeline;

/** How far a goal takes the libraries. Each one includes those before it. */
public enum Milestone {
    COMPILED,
    LINKED,
    OPTIMIZED,
    FINISHED
}
