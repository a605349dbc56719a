/** Toolchains that come as Maven artifacts: the embedded LLVM, and those that a team has packed. */
@NullMarked
package dev.rocmbitcode.llvm.toolchain.packed;

import org.jspecify.annotations.NullMarked;
