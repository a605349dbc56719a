package dev.rocmbitcode.llvm.toolchain;

import java.util.List;

/**
 * The outcome of a search for the toolchain.
 *
 * @param passedOver each candidate that came before it, with the reason why it was rejected
 * @param surprises the rejected candidates that the user probably meant to be used
 */
public record Discovered(Toolchain toolchain, List<String> passedOver, List<String> surprises) {}
