package dev.rocmbitcode.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.ir.Producer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A ROCm install that has been seen to compile, link and optimize.
 *
 * @param origin why this root was chosen, such as {@code ROCM_PATH}
 * @param producer the compiler's own name for itself
 * @param companions programs that only some goals need and some installs lack, by name
 * @param systemIncludes the folders that the compiler searches by itself, or would if they existed
 * @param versionFlag the name of the module flag that holds the code object version
 * @param fingerprint a digest of the tools, their shared libraries and the device libraries
 */
public record Toolchain(
        Path root,
        String origin,
        String rocmVersion,
        String hipVersion,
        String producer,
        Map<Tool, Program> programs,
        Map<String, Path> companions,
        Path deviceLibraries,
        List<Path> systemIncludes,
        List<String> processors,
        List<Integer> codeObjectVersions,
        int defaultCodeObjectVersion,
        String versionFlag,
        String fingerprint) {

    public Path path(Tool tool) {
        return requireNonNull(programs.get(tool)).path();
    }

    public Optional<Path> companion(String name) {
        return Optional.ofNullable(companions.get(name));
    }

    public String llvmVersion() {
        return requireNonNull(programs.get(Tool.CLANG)).version();
    }

    public int llvmMajor() {
        return Producer.major(llvmVersion());
    }

    /** The arguments that point clang at this install and no other. */
    public List<HipArgument> hipArguments() {
        return HipArgument.of(root, deviceLibraries, hipVersion, rocmVersion);
    }

    @Override
    public String toString() {
        return "ROCm " + rocmVersion + ", LLVM " + llvmVersion() + " at " + root + " (from " + origin + ")";
    }
}
