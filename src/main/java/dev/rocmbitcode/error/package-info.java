/** Faults that a user can mend, and the wording that helps with it. */
@NullMarked
package dev.rocmbitcode.error;

import org.jspecify.annotations.NullMarked;
