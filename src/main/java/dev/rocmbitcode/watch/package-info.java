/** Builds modules again whenever their inputs change. It knows nothing of Maven. */
@NullMarked
package dev.rocmbitcode.watch;

import org.jspecify.annotations.NullMarked;
