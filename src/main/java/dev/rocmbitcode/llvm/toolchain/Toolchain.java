package dev.rocmbitcode.llvm.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A ROCm install that has been seen to compile, link and optimize.
 *
 * @param origin why this root was chosen, such as {@code ROCM_PATH}
 * @param producer the compiler's own name for itself
 * @param programs without llvm-dis and llvm-as where the install lacks them
 * @param companions programs that only some goals need and some installs lack, by name
 * @param systemIncludes the folders that the compiler searches by itself, or would if they existed
 * @param processors the GPU processors that it can build for
 * @param compilerProcessors the processors that the compiler knows, whether or not the device libraries serve them
 * @param versionFlag the name of the module flag that holds the code object version
 * @param fingerprint a digest of the programs, their shared libraries, clang's configuration and the device libraries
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
        List<String> compilerProcessors,
        List<Integer> codeObjectVersions,
        int defaultCodeObjectVersion,
        String versionFlag,
        String fingerprint) {

    /** The program that does a tool's work. It must be run with the tool's {@link #arguments}. */
    public Path path(Tool tool) {
        return Path.of(tool.invocation(programs).get(0));
    }

    /** The arguments that make opt stand in for a tool that the install lacks. */
    public List<String> arguments(Tool tool) {
        List<String> invocation = tool.invocation(programs);
        return invocation.subList(1, invocation.size());
    }

    public Optional<Path> companion(String name) {
        return Optional.ofNullable(companions.get(name));
    }

    /** Names a missing program, and says where to get it. The Debian package is given without LLVM's version. */
    public String lacking(String name, String debianPackage) {
        return name + ", which is not beside " + path(Tool.CLANG)
                + ". Install it: AMD has it in rocm-llvm, and Debian and Ubuntu in " + debianPackage + "-" + llvmMajor()
                + ".";
    }

    /** The programs whose code the fingerprint covers. */
    public Set<Path> fingerprintedPrograms() {
        Set<Path> paths = new HashSet<>();
        for (Program program : programs.values()) {
            paths.add(program.path());
        }

        return paths;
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
