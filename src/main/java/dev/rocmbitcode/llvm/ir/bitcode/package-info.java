/** Reads the symbols, the producer and the format of a bitcode file, without running a tool. */
@NullMarked
package dev.rocmbitcode.llvm.ir.bitcode;

import org.jspecify.annotations.NullMarked;
