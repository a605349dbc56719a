package dev.rocmbitcode.llvm.toolchain;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * Somewhere that a ROCm install may be.
 * @param roots gives its possible root folders, best first. It throws {@link UnusableInstallException} if there is an
 *     install but no usable root
 */
record InstallCandidate(String origin, Path written, Supplier<List<Path>> roots) {}
