package dev.rocmbitcode.llvm.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An LLVM that has been seen to compile and link for AMD GPUs, with the ROCm install that it belongs to, if any.
 *
 * <p>A packed toolchain holds this record as JSON, so a change to its components needs a new format there.
 *
 * @param root that of ROCm, or else the prefix of the LLVM
 *
 * @param origin why this root was chosen, such as {@code ROCM_PATH}
 * @param producer the compiler's own name for itself
 * @param programs without opt, or without llvm-dis and llvm-as, where the LLVM lacks them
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
        @Json.MayBeAbsent @Nullable Rocm rocm,
        String producer,
        Map<Tool, Program> programs,
        Map<String, Path> companions,
        @Json.MayBeAbsent @Nullable Path deviceLibraries,
        List<Path> systemIncludes,
        List<String> processors,
        List<String> compilerProcessors,
        List<Integer> codeObjectVersions,
        int defaultCodeObjectVersion,
        String versionFlag,
        String fingerprint,
        @Json.MayBeAbsent @Nullable Unpacked unpacked) {

    public boolean hasHip() {
        return rocm != null;
    }

    /** ROCm's version, or nothing. */
    public String rocmVersion() {
        return rocm == null ? "" : rocm.version();
    }

    /** HIP's version, or nothing. */
    public String hipVersion() {
        return rocm == null ? "" : rocm.hipVersion();
    }

    /** Whether its root is a distribution's /usr, whose headers clang searches by itself. */
    public boolean isDistribution() {
        return root.equals(
                unpacked == null
                        ? HipArgument.DISTRIBUTION
                        : unpacked.mirror().folder().resolve("usr"));
    }

    public Roots roots(Path project, Path output) {
        return new Roots(project, output, root, Optional.ofNullable(unpacked).map(Unpacked::mirror));
    }

    /** What the link of a program that is to run on this machine needs. */
    public List<String> linkArguments() {
        return unpacked == null ? List.of() : unpacked.linkArguments();
    }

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
        Set<Path> paths = new HashSet<>(companions.values());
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

    /** The arguments that point clang at this install and no other. There are none without ROCm. */
    public List<HipArgument> hipArguments() {
        return rocm == null ? List.of() : HipArgument.of(root, isDistribution(), requireNonNull(deviceLibraries), rocm);
    }

    @Override
    public String toString() {
        return (rocm == null ? "" : "ROCm " + rocm.version() + ", ") + "LLVM " + llvmVersion() + " at " + root
                + " (from " + origin + ")";
    }
}
