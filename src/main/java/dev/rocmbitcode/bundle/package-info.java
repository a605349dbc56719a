/** What a build hands on: the manifest, the bundle that dependents read, and the install tree. */
@NullMarked
package dev.rocmbitcode.bundle;

import org.jspecify.annotations.NullMarked;
