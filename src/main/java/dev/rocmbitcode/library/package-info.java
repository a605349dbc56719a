/** What to build, as values. An invalid one cannot be made. */
@NullMarked
package dev.rocmbitcode.library;

import org.jspecify.annotations.NullMarked;
