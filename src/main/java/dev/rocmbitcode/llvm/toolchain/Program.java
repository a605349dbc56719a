package dev.rocmbitcode.llvm.toolchain;

import java.nio.file.Path;

/**
 * A tool as it was found.
 *
 * @param origin where it came from, for messages
 */
public record Program(Path path, String version, String origin) {}
