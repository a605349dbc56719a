package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.verify.Suite;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A test whose verdict will be in a file.
 *
 * @param target the GPU that it measures, if it does
 */
record PlannedCheck(Suite suite, String name, Optional<GpuTarget> target, Path verdict) {}
