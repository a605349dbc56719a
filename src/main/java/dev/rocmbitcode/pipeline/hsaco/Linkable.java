package dev.rocmbitcode.pipeline.hsaco;

import dev.rocmbitcode.engine.Input;
import java.nio.file.Path;

/**
 * A library that a test kernel may call.
 *
 * @param waveSize 0 if it suits any
 *
 * @param fits whether it is built for the kernel's target and version; if not, it is listed only to explain why the
 *     test is skipped
 */
public record Linkable(String library, @Input Path bitcode, int waveSize, boolean fits) {}
