package dev.rocmbitcode.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The real toolchains that scripts/toolchains installs. */
public enum Llvm {
    V15(15, Path.of("/usr"), "lib/llvm-15/bin", "lib/x86_64-linux-gnu/amdgcn/bitcode", "5.2.21153"),
    V19(19, home().resolve("rocm"), "llvm/bin", "amdgcn/bitcode", "6.4.43484"),
    V22(22, home().resolve("therock"), "lib/llvm/bin", "lib/llvm/amdgcn/bitcode", "6.4.43484");

    private final int major;
    private final String root;
    private final String bin;
    private final String deviceLibraries;
    private final String hipVersion;

    Llvm(int major, Path root, String bin, String deviceLibraries, String hipVersion) {
        this.major = major;
        this.root = root.toString();
        this.bin = bin;
        this.deviceLibraries = deviceLibraries;
        this.hipVersion = hipVersion;
    }

    private static Path home() {
        String cache = System.getenv("XDG_CACHE_HOME");
        return (cache == null || cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache))
                .resolve("rocm-bitcode-test-toolchains");
    }

    /** The version of the clangd that goes with it. */
    public String clangd() {
        return "clangd-" + major;
    }

    /** For tests in which the version plays no part. */
    public static Llvm any() {
        return V19.isInstalled() ? V19 : V22;
    }

    public static Llvm at(String root) {
        return Stream.of(values())
                .filter(llvm -> llvm.root.equals(root))
                .findFirst()
                .orElseThrow();
    }

    public boolean isInstalled() {
        return Files.exists(Path.of(root, deviceLibraries, "ocml.bc")) && Files.exists(Path.of(root, bin, "clang++"));
    }

    /** Whether tests on it run. In CI they always do, so that a missing toolchain fails. */
    public boolean isWanted() {
        return isInstalled() || "true".equals(System.getenv("CI"));
    }

    public Path root() {
        assumeTrue(isWanted(), "LLVM " + major + " is not installed; run scripts/toolchains");
        assertThat(isInstalled()).as("LLVM %d is installed at %s", major, root).isTrue();
        return Path.of(root);
    }

    public int major() {
        return major;
    }

    public Path bin() {
        return root().resolve(bin);
    }

    /** A program of the toolchain, or else Debian's: the tree in AMD's layout has no llvm-dis, llvm-as or llvm-nm. */
    public Path tool(String name) {
        Path own = bin().resolve(name);
        return Files.exists(own) ? own : Path.of("/usr/lib/llvm-" + major, "bin", name);
    }

    public Path deviceLibraries() {
        return root().resolve(deviceLibraries);
    }

    public String run(Path directory, String tool, Object... arguments) {
        return Programs.run(
                directory,
                tool(tool),
                List.of(arguments).stream()
                        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                        .toList());
    }

    /** The arguments for a device-only HIP compile, as a user would write them. */
    public List<String> hip(String target) {
        List<String> arguments = new ArrayList<>(List.of(
                "-x",
                "hip",
                "--cuda-device-only",
                "--offload-arch=" + target,
                "--no-gpu-bundle-output",
                "-std=c++17",
                "--rocm-path=" + root(),
                "--rocm-device-lib-path=" + deviceLibraries(),
                "--hip-version=" + hipVersion));
        if (this != V15) {
            arguments.add("-isystem" + root().resolve("include"));
        }
        return arguments;
    }

    /** A bitcode file's text. */
    public Ir ir(Path bitcode) {
        return new Ir(run(bitcode.getParent(), "llvm-dis", bitcode, "-o", "-").replaceFirst("; ModuleID.*\n", ""));
    }

    /** The names that llvm-nm lists as defined and external. */
    public List<String> visibleSymbols(Path file) {
        return run(file.getParent(), "llvm-nm", "--defined-only", "--extern-only", "-j", file)
                .lines()
                .filter(name -> !name.startsWith("llvm."))
                .toList();
    }
}
