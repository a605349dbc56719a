/** Immutable values that describe what to build. Their constructors reject invalid values. */
@NullMarked
package dev.rocmbitcode.library;

import org.jspecify.annotations.NullMarked;
