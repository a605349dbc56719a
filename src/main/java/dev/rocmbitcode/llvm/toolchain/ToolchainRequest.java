package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Sha256;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the toolchain, and the machine to look on.
 *
 * @param declaredRoot the root in toolchains.xml
 * @param overrides paths or bare program names
 * @param needsHip whether an LLVM without ROCm will not do
 * @param embedded whether {@code llvmPath} is the LLVM that the plugin has fetched
 * @param system the folder that holds {@code opt} and {@code usr}
 * @param plugin a digest of the plugin, whose code also affects the result
 */
public record ToolchainRequest(
        @Nullable Path rocmPath,
        @Nullable Path declaredRoot,
        @Nullable Path llvmPath,
        @Nullable Path deviceLibraryPath,
        Map<Tool, Path> overrides,
        @Nullable String rocmVersion,
        Requirement rocm,
        Requirement llvm,
        boolean needsHip,
        boolean embedded,
        Map<String, String> environment,
        Path system,
        String plugin) {

    static final List<String> ROOT_VARIABLES = List.of("ROCM_PATH", "ROCM_HOME", "HIP_PATH", "THEROCK_TOOLCHAIN_ROOT");
    private static final List<String> OTHER_VARIABLES =
            List.of("PATH", "CXX", "LD_LIBRARY_PATH", "CONDA_PREFIX", "HIP_CLANG_PATH", "HIP_DEVICE_LIB_PATH");

    /** The same request for the LLVM that the plugin has fetched. */
    public ToolchainRequest withEmbedded(Path folder) {
        return new ToolchainRequest(
                rocmPath,
                declaredRoot,
                folder,
                deviceLibraryPath,
                overrides,
                rocmVersion,
                rocm,
                llvm,
                needsHip,
                true,
                environment,
                system,
                plugin);
    }

    /** Whether a parameter says which compiler to use. */
    public boolean namesCompiler() {
        return llvmPath != null || overrides.containsKey(Tool.CLANG);
    }

    /** Whether a parameter names any part of a toolchain. */
    public boolean namesAnything() {
        return rocmPath != null || llvmPath != null || deviceLibraryPath != null || !overrides.isEmpty();
    }

    /** Whether ROCm is looked for. The embedded LLVM does without where it can, so that it gives the same bytes on any machine. */
    boolean wantsRocm() {
        return needsHip || !embedded || rocmPath != null;
    }

    /** An environment variable, where it is set and not empty, without the quotes that Windows users put in it. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .map(value -> value.strip().replaceFirst("^\"(.*)\"$", "$1"))
                .filter(value -> !value.isEmpty());
    }

    Optional<Path> folderVariable(String name) {
        return variable(name).map(value -> Path.of(value).toAbsolutePath());
    }

    /** The folders in HIP_DEVICE_LIB_PATH, which clang reads as a list. */
    List<Path> deviceLibraryVariable() {
        return variable("HIP_DEVICE_LIB_PATH").stream()
                .flatMap(list -> Stream.of(list.split(File.pathSeparator, -1)))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
    }

    /**
     * Whether the environment names the root. Its HIP_CLANG_PATH and HIP_DEVICE_LIB_PATH then go with that root and
     * come first, as they do for hipcc. For any other root they only fill in what it lacks.
     */
    boolean followsEnvironment() {
        return rocmPath == null
                && declaredRoot == null
                && ROOT_VARIABLES.stream().anyMatch(name -> variable(name).isPresent());
    }

    /** The cache key for discovery: a digest of every setting that can change its result. */
    String key() {
        Sha256 key = new Sha256();
        Stream.of(
                        rocmPath,
                        declaredRoot,
                        llvmPath,
                        deviceLibraryPath,
                        new TreeMap<>(overrides),
                        rocmVersion,
                        system,
                        wantsRocm())
                .forEach(value -> key.add(String.valueOf(value)));
        Stream.concat(ROOT_VARIABLES.stream(), OTHER_VARIABLES.stream())
                .forEach(name -> key.add(environment.getOrDefault(name, "")));
        return key.add(rocm.text()).add(llvm.text()).add(plugin).hex();
    }
}
