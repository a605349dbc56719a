/** Finds a ROCm install, proves that it works, and describes it as one immutable {@link Toolchain}. */
@NullMarked
package dev.rocmbitcode.toolchain;

import org.jspecify.annotations.NullMarked;
