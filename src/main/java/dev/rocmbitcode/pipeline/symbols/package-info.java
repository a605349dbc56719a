/** Which symbols a library offers and needs, their C++ names, and whether its modules agree on them. */
@NullMarked
package dev.rocmbitcode.pipeline.symbols;

import org.jspecify.annotations.NullMarked;
