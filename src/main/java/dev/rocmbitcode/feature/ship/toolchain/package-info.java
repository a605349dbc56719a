/** The toolchain-package goal: finds what a toolchain needs of this machine, and packs it. */
@NullMarked
package dev.rocmbitcode.feature.ship.toolchain;

import org.jspecify.annotations.NullMarked;
