package dev.rocmbitcode.mojo;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code <library>}, or the top-level values that each one inherits. {@link LibraryMojo} describes the fields. */
public final class LibraryElement {
    @Nullable
    String name;

    @Nullable
    String sourceDirectory;

    @Nullable
    List<String> includes;

    @Nullable
    List<String> excludes;

    @Nullable
    List<SourceSetElement> sourceSets;

    @Nullable
    List<String> includeDirectories;

    @Nullable
    List<FileSetElement> publicHeaders;

    @Nullable
    List<String> defines;

    @Nullable
    List<String> publicDefines;

    @Nullable
    List<String> prebuilt;

    @Nullable
    String cxxStandard;

    @Nullable
    List<String> compilerArguments;

    @Nullable
    String buildType;

    @Nullable
    String optimization;

    @Nullable
    String debugInfo;

    @Nullable
    List<String> gpuTargets;

    @Nullable
    String keepTargetFeatures;

    @Nullable
    List<String> codeObjectVersions;

    @Nullable
    String fileName;

    @Nullable
    List<String> exports;

    @Nullable
    List<String> exportHeaders;

    @Nullable
    List<String> imports;

    @Nullable
    String deviceLibraries;

    @Nullable
    String passes;

    @Nullable
    List<String> stripAttributes;

    @Nullable
    List<String> stripModuleFlags;

    @Nullable
    List<String> stripMetadata;

    @Nullable
    List<ReplacementElement> replacements;

    @Nullable
    String keepText;

    @Nullable
    String precompiledHeaders;

    @Nullable
    String hostSourceDirectory;

    @Nullable
    List<String> hostCompilerArguments;

    @Nullable
    List<String> hostLinkerArguments;
}
