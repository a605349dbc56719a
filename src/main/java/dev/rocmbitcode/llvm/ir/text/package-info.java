/** Reads LLVM IR as LLVM prints it. Start from {@link dev.rocmbitcode.llvm.ir.text.ModuleText}. */
@NullMarked
package dev.rocmbitcode.llvm.ir.text;

import org.jspecify.annotations.NullMarked;
