/** Turns device code into host code, and builds the runtime that runs it on the CPU. */
@NullMarked
package dev.rocmbitcode.feature.test.cpu;

import org.jspecify.annotations.NullMarked;
