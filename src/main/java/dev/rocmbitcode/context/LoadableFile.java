package dev.rocmbitcode.context;

import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.Library;
import java.nio.file.Path;

/** A code object in {@code hsaco/}, with a library's kernels for one full target ID. */
public record LoadableFile(Library library, GpuTarget id, CodeObjectVersion version, Path file) {}
