/** Reads parameters as users write them into {@code library} records. It knows nothing of Maven. */
@NullMarked
package dev.rocmbitcode.build.config;

import org.jspecify.annotations.NullMarked;
