/** Finds a ROCm install, proves that it works, and describes it as one immutable {@link Toolchain}. */
@NullMarked
package dev.rocmbitcode.llvm.toolchain;

import org.jspecify.annotations.NullMarked;
