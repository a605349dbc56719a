package dev.rocmbitcode.feature.triton;

import java.util.List;

/**
 * A function as its source declares it. IR alone does not show signedness, what a pointer points to, or that an integer
 * stands for a small structure.
 *
 * @param names of the parameters; empty for a parameter that has none
 */
record Prototype(SourceType result, List<SourceType> parameters, List<String> names) {}
