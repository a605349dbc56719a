/** Reads and rewrites LLVM IR as llvm-dis prints it, a line at a time, so that no module has to fit in memory. */
@NullMarked
package dev.rocmbitcode.ir;

import org.jspecify.annotations.NullMarked;
