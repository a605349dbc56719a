/** Translates device code into host code that calls the CPU runner's runtime, from text IR to text IR. */
@NullMarked
package dev.rocmbitcode.feature.test.cpu.translate;

import org.jspecify.annotations.NullMarked;
