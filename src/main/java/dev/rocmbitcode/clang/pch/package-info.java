/** Precompiled headers: which ones to make, and when a source may use one. */
@NullMarked
package dev.rocmbitcode.clang.pch;

import org.jspecify.annotations.NullMarked;
