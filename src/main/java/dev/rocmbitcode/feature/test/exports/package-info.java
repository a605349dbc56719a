/** The {@code exports} suite: runs the GPU back end on each finished file, and reads what each export costs. */
@NullMarked
package dev.rocmbitcode.feature.test.exports;

import org.jspecify.annotations.NullMarked;
