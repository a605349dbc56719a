package dev.rocmbitcode.mojo;

import java.util.List;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.jspecify.annotations.Nullable;

/** A {@code <sourceSet>}: sources that are switched on and off together. */
public final class SourceSetElement {
    /** The element itself: Maven gives null both for one that is absent and for one whose property is unset. */
    @Nullable
    PlexusConfiguration enabled;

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
