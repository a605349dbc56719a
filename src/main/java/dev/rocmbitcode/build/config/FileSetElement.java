package dev.rocmbitcode.build.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code <fileSet>} of public headers. */
public final class FileSetElement extends CompoundElement {
    @Nullable
    String directory;

    @Nullable
    List<String> includes;

    @Nullable
    List<String> excludes;

    @Nullable
    String outputDirectory;
}
