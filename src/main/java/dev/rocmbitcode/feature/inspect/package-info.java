/** The inspect goal, which says what is in any bitcode file. */
@NullMarked
package dev.rocmbitcode.feature.inspect;

import org.jspecify.annotations.NullMarked;
