/** Links kernels with libraries into loadable code objects, and reads what those say of themselves. */
@NullMarked
package dev.rocmbitcode.pipeline.hsaco;

import org.jspecify.annotations.NullMarked;
