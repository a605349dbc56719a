/** The format in which one module's libraries reach another: the manifest and the bundle. */
@NullMarked
package dev.rocmbitcode.model.bundle;

import org.jspecify.annotations.NullMarked;
