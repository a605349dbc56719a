package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Input;
import java.nio.file.Path;

/**
 * The bitcode of one source or prebuilt file, for one platform.
 *
 * @param source as a message names it
 */
record Unit(String source, @Input Path bitcode) {}
