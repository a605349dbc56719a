/** Cuts a large module into pieces that can be optimized apart, and joins the optimized pieces again. */
@NullMarked
package dev.rocmbitcode.llvm.split;

import org.jspecify.annotations.NullMarked;
