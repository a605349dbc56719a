/** How clang is called: as the front end, as the optimizer and as the back end. */
@NullMarked
package dev.rocmbitcode.pipeline.clang;

import org.jspecify.annotations.NullMarked;
