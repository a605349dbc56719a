/** Links kernels with libraries into loadable code objects, and reads what those say of themselves. */
@NullMarked
package dev.rocmbitcode.hsaco;

import org.jspecify.annotations.NullMarked;
