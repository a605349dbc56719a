package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.model.library.GpuTarget;

/** The GPU that the CPU stands in for. */
public record Device(GpuTarget id, int waveSize, int codeObjectVersion) {}
