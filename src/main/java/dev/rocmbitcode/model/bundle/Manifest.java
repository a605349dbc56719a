package dev.rocmbitcode.model.bundle;

import java.util.List;
import java.util.Map;

/**
 * The content of {@code manifest.json}. It holds no timestamp, and no absolute path except in defines.
 *
 * @param headers relative to {@code include/}
 * @param dependencies the groupId:artifactId of each bundle that the finished files have linked
 */
public record Manifest(
        int formatVersion,
        BuiltWith toolchain,
        List<String> headers,
        List<String> dependencies,
        List<Entry> libraries) {
    public static final int FORMAT_VERSION = 1;
    public static final String FILE_NAME = "manifest.json";

    /** Stands for the project's folder in a define that is not public. */
    public static final String PROJECT_FOLDER = "${project.basedir}";

    /** The toolchain that wrote the bitcode. A consumer's LLVM must be at least as new. Without ROCm, two versions are empty. */
    public record BuiltWith(String rocmVersion, String hipVersion, String llvmVersion, String producer) {}

    /**
     * One library.
     *
     * @param hostLibrary where its host library goes, relative to the manifest; empty if it has none
     */
    public record Entry(String name, String hostLibrary, List<Bitcode> files) {}

    /**
     * One variant of a library.
     *
     * @param file relative to the manifest
     * @param part the library without its dependencies and not yet optimized, which is what dependents link
     * @param name the alias, or else the processor
     * @param targetIds the full IDs that it was built to serve
     * @param waveSize 0 for the target {@code amdgcn}
     * @param defines all the defines that it was compiled with
     * @param publicDefines the defines that dependents are compiled with too
     * @param variables the device variables that the host can look up
     * @param signatures the IR type of each export
     */
    public record Bitcode(
            String file,
            String part,
            String name,
            String target,
            List<String> targetIds,
            String codeObjectVersion,
            int waveSize,
            List<String> defines,
            List<String> publicDefines,
            List<String> exports,
            List<String> variables,
            List<String> imports,
            Map<String, String> signatures,
            long size,
            String sha256) {}
}
