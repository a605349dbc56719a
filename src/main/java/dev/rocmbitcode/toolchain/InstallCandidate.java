package dev.rocmbitcode.toolchain;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * Somewhere that a ROCm install may be.
 *
 * @param named whether the user named it, so that its failure ends the search
 * @param roots the folders that it may stand for, best first. It throws {@link UnusableInstallException} where there is an install that
 *     gives no root
 */
record InstallCandidate(String origin, boolean named, Path written, Supplier<List<Path>> roots) {}
