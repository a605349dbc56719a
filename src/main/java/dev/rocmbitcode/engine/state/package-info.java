/** The journal of earlier builds in an output folder, and the checks of whether it is still up to date. */
@NullMarked
package dev.rocmbitcode.engine.state;

import org.jspecify.annotations.NullMarked;
