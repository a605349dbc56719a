/** Errors that a user can fix, and spelling suggestions for their messages. */
@NullMarked
package dev.rocmbitcode.base.error;

import org.jspecify.annotations.NullMarked;
