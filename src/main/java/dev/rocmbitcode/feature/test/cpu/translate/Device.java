package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.model.library.GpuTarget;

/**
 * The GPU that the CPU stands in for.
 *
 * @param watched whether its code tells the runtime all that the checks of memory need, which makes it slower
 */
public record Device(GpuTarget id, int waveSize, int codeObjectVersion, boolean watched) {}
