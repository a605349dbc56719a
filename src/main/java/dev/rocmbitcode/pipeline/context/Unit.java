package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.engine.Input;
import java.nio.file.Path;

/**
 * The bitcode of one source or prebuilt file, for one platform.
 *
 * @param source as a message names it
 */
public record Unit(String source, @Input Path bitcode) {}
