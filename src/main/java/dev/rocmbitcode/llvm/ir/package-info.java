/** Symbols and types, as they are read from both bitcode and text. */
@NullMarked
package dev.rocmbitcode.llvm.ir;

import org.jspecify.annotations.NullMarked;
