/** One small class for each stage, each turning a library and a toolchain into actions. */
@NullMarked
package dev.rocmbitcode.pipeline;

import org.jspecify.annotations.NullMarked;
