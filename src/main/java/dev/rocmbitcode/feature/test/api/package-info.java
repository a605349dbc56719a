/** The {@code api} suite: compares the exports with those of an earlier release. */
@NullMarked
package dev.rocmbitcode.feature.test.api;

import org.jspecify.annotations.NullMarked;
