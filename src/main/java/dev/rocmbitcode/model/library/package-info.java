/** Immutable values that describe what to build. Their constructors reject invalid values. */
@NullMarked
package dev.rocmbitcode.model.library;

import org.jspecify.annotations.NullMarked;
