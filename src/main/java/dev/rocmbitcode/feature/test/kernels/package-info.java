/** The {@code kernels} suite, and the compiles of test sources, which the {@code programs} suite shares. */
@NullMarked
package dev.rocmbitcode.feature.test.kernels;

import org.jspecify.annotations.NullMarked;
