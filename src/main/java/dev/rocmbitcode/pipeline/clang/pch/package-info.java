/** Precompiled headers: which ones to make, and when a source may use one. */
@NullMarked
package dev.rocmbitcode.pipeline.clang.pch;

import org.jspecify.annotations.NullMarked;
