/** What compiler arguments mean, according to clang's driver. */
@NullMarked
package dev.rocmbitcode.clang.driver;

import org.jspecify.annotations.NullMarked;
