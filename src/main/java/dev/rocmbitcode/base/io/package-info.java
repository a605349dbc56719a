/** The operating system and file formats: processes, paths, stamps, digests, JSON and atomic writes. */
@NullMarked
package dev.rocmbitcode.base.io;

import org.jspecify.annotations.NullMarked;
