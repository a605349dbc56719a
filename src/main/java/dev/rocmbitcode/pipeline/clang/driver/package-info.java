/** What compiler arguments mean, according to clang's driver. */
@NullMarked
package dev.rocmbitcode.pipeline.clang.driver;

import org.jspecify.annotations.NullMarked;
