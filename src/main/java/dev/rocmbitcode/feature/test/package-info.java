/** The test goal: its checks, their budgets and their reports. */
@NullMarked
package dev.rocmbitcode.feature.test;

import org.jspecify.annotations.NullMarked;
