/** Builds modules again whenever their inputs change. It knows nothing of Maven. */
@NullMarked
package dev.rocmbitcode.feature.watch;

import org.jspecify.annotations.NullMarked;
