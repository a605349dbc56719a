/** The CPU runner: builds its runtime, and plans the objects of a program that runs on it. */
@NullMarked
package dev.rocmbitcode.feature.test.cpu;

import org.jspecify.annotations.NullMarked;
