package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import java.nio.file.Path;

/** A code object in {@code hsaco/}, with a library's kernels for one full target ID. */
public record LoadableFile(Library library, GpuTarget id, CodeObjectVersion version, Path file) {}
