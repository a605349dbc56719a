package dev.rocmbitcode.build.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code <sourceSet>}: sources that are switched on and off together. */
public final class SourceSetElement extends CompoundElement {
    @Nullable
    Switch enabled;

    @Nullable
    String directory;

    @Nullable
    List<String> includes;

    @Nullable
    List<String> excludes;

    @Nullable
    List<String> defines;

    @Nullable
    List<String> publicDefines;

    @Nullable
    List<String> includeDirectories;

    @Nullable
    List<String> gpuTargets;

    @Nullable
    List<SourceSetElement> sourceSets;
}
