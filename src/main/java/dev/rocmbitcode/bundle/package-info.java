/** What a build hands on: the manifest that describes its libraries. */
@NullMarked
package dev.rocmbitcode.bundle;

import org.jspecify.annotations.NullMarked;
