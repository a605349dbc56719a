/** The operating system: processes, file stamps, digests and atomic writes. */
@NullMarked
package dev.rocmbitcode.io;

import org.jspecify.annotations.NullMarked;
