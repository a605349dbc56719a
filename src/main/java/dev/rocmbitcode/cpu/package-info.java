/** Turns device code into host code, and builds the runtime that runs it on the CPU. */
@NullMarked
package dev.rocmbitcode.cpu;

import org.jspecify.annotations.NullMarked;
