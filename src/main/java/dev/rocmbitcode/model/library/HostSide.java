package dev.rocmbitcode.model.library;

import java.nio.file.Path;
import java.util.List;

/** The sources and arguments of the host shared library that goes with a library's device code. */
public record HostSide(
        Path directory, List<Path> sources, List<String> compilerArguments, List<String> linkerArguments) {}
