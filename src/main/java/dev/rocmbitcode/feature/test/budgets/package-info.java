/** The {@code budgets} suite: limits on the registers and memory that other suites have measured. */
@NullMarked
package dev.rocmbitcode.feature.test.budgets;

import org.jspecify.annotations.NullMarked;
