package dev.rocmbitcode.model.library;

import java.nio.file.Path;
import java.util.Set;

/** Sources that are compiled with the same options. */
public record SourceGroup(CompileOptions options, Set<Path> files) {}
