/** The test goal: its checks, their budgets and their reports. */
@NullMarked
package dev.rocmbitcode.verify;

import org.jspecify.annotations.NullMarked;
