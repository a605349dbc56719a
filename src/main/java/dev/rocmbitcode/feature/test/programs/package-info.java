/** The {@code programs} suite: links and runs test programs, on the CPU runner or on a GPU. */
@NullMarked
package dev.rocmbitcode.feature.test.programs;

import org.jspecify.annotations.NullMarked;
