package dev.rocmbitcode.cpu;

import dev.rocmbitcode.library.GpuTarget;

/** The GPU that the CPU stands in for. */
public record Device(GpuTarget id, int waveSize, int codeObjectVersion) {}
