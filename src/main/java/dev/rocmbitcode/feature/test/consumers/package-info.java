/** The {@code consumers} suite: whether Triton, or another LLVM, could use a library. */
@NullMarked
package dev.rocmbitcode.feature.test.consumers;

import org.jspecify.annotations.NullMarked;
