/** Writes changed copies of text IR, without holding a module in memory. */
@NullMarked
package dev.rocmbitcode.llvm.ir.edit;

import org.jspecify.annotations.NullMarked;
