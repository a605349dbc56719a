package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.config.ConfiguredHeaderElement;
import dev.rocmbitcode.build.config.FileSetElement;
import dev.rocmbitcode.build.config.ReplacementElement;
import dev.rocmbitcode.build.config.SourceSetElement;
import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters that each {@code <library>} may set too. {@link LibraryParameters} reads all fields by their names. */
@SuppressWarnings("UnusedVariable")
abstract class PerLibraryMojo extends RocmMojo {
    /** The library's name. Default: the artifactId. */
    @Parameter(property = "rocm.name")
    private @Nullable String name;

    /** What the sources are written in: hip, c, c++ or opencl. Default: hip. */
    @Parameter(property = "rocm.language")
    @Nullable
    String language;

    /** Where the sources are. Default: src/main/hip, src/main/c, src/main/cpp or src/main/opencl, by the language. */
    @Parameter(property = "rocm.sourceDirectory")
    @Nullable
    String sourceDirectory;

    /**
     * Globs of the sources. A header that a glob matches is compiled as a source, and a .ll or .bc file is linked in. Default: every .hip, .cpp, .cc, .cxx and .cu file for hip; .c for c; .cpp, .cc and .cxx for c++; .cl for opencl.
     */
    @Parameter
    private @Nullable List<String> includes;

    /** Globs of the sources to leave out. */
    @Parameter
    private @Nullable List<String> excludes;

    /**
     * Groups of sources that can be switched on and off. Each sourceSet may have enabled, language, directory, includes, excludes, compilerArguments, defines, publicDefines, includeDirectories,
     * gpuTargets and nested sourceSets. An enabled set's defines and include directories reach every source, and its compilerArguments only its own files. A disabled set's files are not compiled, even if the library's own globs match them.
     */
    @Parameter
    @Nullable
    List<SourceSetElement> sourceSets;

    /**
     * Folders to search for headers, in order, after the source directory and the public headers. An entry that is just an
     * unset property is left out.
     */
    @Parameter
    private @Nullable List<String> includeDirectories;

    /**
     * The headers to stage in include/. Each fileSet may have directory, includes, excludes and outputDirectory.
     * Default: all of src/main/include.
     */
    @Parameter
    private @Nullable List<FileSetElement> publicHeaders;

    /**
     * Public headers to make from CMake templates, as configure_file does, with Maven's properties for variables. Each
     * configuredHeader has a template, and may have name, atOnly and escapeQuotes.
     */
    @Parameter
    private @Nullable List<ConfiguredHeaderElement> configuredHeaders;

    /** Macros, each as NAME or NAME=value. */
    @Parameter
    private @Nullable List<String> defines;

    /** Macros that are part of the library's ABI: it is compiled with them, and so are the modules that depend on it. */
    @Parameter
    private @Nullable List<String> publicDefines;

    /** Files of bitcode (.bc) or text IR (.ll) to link in with the sources. A path may be a glob, and {target} in it is replaced by the processor. */
    @Parameter
    @Nullable
    List<String> prebuilt;

    /** The standard of HIP and C++ sources. Default: c++17. */
    @Parameter(property = "rocm.cxxStandard")
    private @Nullable String cxxStandard;

    /** More arguments for clang, one in each element. They follow the plugin's own and $CXXFLAGS, or $CFLAGS for C. */
    @Parameter
    private @Nullable List<String> compilerArguments;

    /** Release (-O3), RelWithDebInfo (-O3 -g), Debug (-O1 -g -ggdb3) or DebugFast (-O1 -g). Default: Release. */
    @Parameter(property = "rocm.buildType")
    private @Nullable String buildType;

    /**
     * 0, 1, 2, 3, s or z, as a last -O would give it. Default: the last -O in $CXXFLAGS and compilerArguments, else that
     * of the build type.
     */
    @Parameter(property = "rocm.optimization")
    private @Nullable String optimization;

    /** Whether the library has debug information. Default: as the build type says. */
    @Parameter(property = "rocm.debugInfo")
    private @Nullable String debugInfo;

    /**
     * Target IDs such as gfx90a:xnack- or gfx11-generic, or aliases such as cdna3=gfx942, for which the alias and its processor each get a file. amdgcn gives one file for all GPUs. Default: $GPU_TARGETS, else
     * this machine's GPUs.
     */
    @Parameter(property = "rocm.gpuTargets")
    private @Nullable List<String> gpuTargets;

    /**
     * Whether each target ID gets a library. Otherwise each processor gets one, which links into kernels with any
     * xnack or sramecc setting. Default: false.
     */
    @Parameter(property = "rocm.keepTargetFeatures")
    private @Nullable String keepTargetFeatures;

    /** Any of 4, 5, 6 and none. With none, a library serves kernels of version 5 and later. Default: none. */
    @Parameter(property = "rocm.codeObjectVersions")
    private @Nullable List<String> codeObjectVersions;

    /**
     * The name of each file in lib/, with {name}, {target} and {cov}. Default: lib{name}_{target}.bc, and
     * lib{name}_{target}_co{cov}.bc for a numbered version.
     */
    @Parameter(property = "rocm.fileName")
    private @Nullable String fileName;

    /**
     * The functions and variables to export: symbol names, C++ names or signatures, or globs. A pattern that matches nothing
     * is an error. Default: strong, weak, weak_odr and used definitions.
     */
    @Parameter(property = "rocm.exports")
    private @Nullable List<String> exports;

    /**
     * Headers whose device functions and variables are exported, and must be defined. Each is a path in the project, or
     * a name that can be included.
     */
    @Parameter(property = "rocm.exportHeaders")
    private @Nullable List<String> exportHeaders;

    /** Symbols to take out of what the other rules export, written like exports. They need no definition. */
    @Parameter(property = "rocm.excludeExports")
    private @Nullable List<String> excludeExports;

    /** The linkage of the exports in lib/: external, weak, weak_odr, linkonce or linkonce_odr. Default: as compiled. */
    @Parameter(property = "rocm.exportLinkage")
    private @Nullable String exportLinkage;

    /** The visibility of the exports in lib/: default, protected or hidden. Default: default, unless -fvisibility is given. */
    @Parameter(property = "rocm.exportVisibility")
    private @Nullable String exportVisibility;

    /** The symbols that the consumer supplies, written like exports. Any other undefined symbol is an error. */
    @Parameter(property = "rocm.imports")
    private @Nullable List<String> imports;

    /** Whether to link what is needed of ocml, ockl and OpenCL's built-in functions, or leave them external, to the consumer. Default: link, if the toolchain has them. */
    @Parameter(property = "rocm.deviceLibraries")
    private @Nullable String deviceLibraries;

    /** A pipeline for opt, which follows internalize and globaldce. Default: clang's own for the level and the arguments. */
    @Parameter(property = "rocm.passes")
    private @Nullable String passes;

    /** Attributes of functions and their parameters to remove, such as target-cpu or noundef. */
    @Parameter(property = "rocm.stripAttributes")
    private @Nullable List<String> stripAttributes;

    /** Module flags to remove, with the metadata that refers to them, such as nvvm-reflect-ftz. */
    @Parameter(property = "rocm.stripModuleFlags")
    private @Nullable List<String> stripModuleFlags;

    /** Named metadata to remove, such as llvm.ident, or kinds of attachment, such as tbaa. */
    @Parameter(property = "rocm.stripMetadata")
    private @Nullable List<String> stripMetadata;

    /**
     * Edits to each line of the text IR, after stripping. Each replacement has a pattern (a Java regular expression),
     * with (empty deletes the match) and optional (whether it may match nothing).
     */
    @Parameter
    private @Nullable List<ReplacementElement> replacements;

    /** Whether the final IR is kept as a .ll file under obj/. Default: false. */
    @Parameter(property = "rocm.keepText")
    private @Nullable String keepText;

    /** Whether the library's kernels are exported, and linked into a code object in hsaco/ for each target ID. Default: only for a fatbin. */
    @Parameter(property = "rocm.codeObjects")
    private @Nullable String codeObjects;

    /** More files to write in formats/: offload-bundle (the bitcode of all GPUs in one file), fatbin (their code objects in one file) and c-source (each file as a C array). */
    @Parameter(property = "rocm.extraFormats")
    private @Nullable List<String> extraFormats;

    /** Whether headers that several sources start with are precompiled. Default: true. */
    @Parameter(property = "rocm.precompiledHeaders")
    private @Nullable String precompiledHeaders;

    /** Whether a large library is optimized in pieces, in parallel and each cached by itself. Default: true. */
    @Parameter(property = "rocm.splitOptimization")
    private @Nullable String splitOptimization;

    /** Where the host library's sources are. Default: src/main/host, for the module's first library. */
    @Parameter(property = "rocm.hostSourceDirectory")
    private @Nullable String hostSourceDirectory;

    /** More arguments for compiling the host library, one in each element. */
    @Parameter
    private @Nullable List<String> hostCompilerArguments;

    /** More arguments for linking the host library, one in each element. */
    @Parameter
    private @Nullable List<String> hostLinkerArguments;
}
