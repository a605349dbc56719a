/** What an output folder remembers of earlier builds, and whether that still holds. */
@NullMarked
package dev.rocmbitcode.engine.state;

import org.jspecify.annotations.NullMarked;
