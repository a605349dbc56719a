/**
 * Reads and rewrites LLVM IR as llvm-dis prints it, a line at a time, so that no module has to fit in memory. Symbol
 * tables and file formats are read straight from bitcode.
 */
@NullMarked
package dev.rocmbitcode.llvm.ir;

import org.jspecify.annotations.NullMarked;
