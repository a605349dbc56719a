package dev.rocmbitcode.verify;

import dev.rocmbitcode.engine.Input;
import java.nio.file.Path;

/**
 * A library that a test kernel may call.
 *
 * @param fits whether it is built for the kernel's target and version; otherwise it only tells what the kernel lacks
 */
record Linkable(String library, @Input Path bitcode, int waveSize, boolean fits) {}
