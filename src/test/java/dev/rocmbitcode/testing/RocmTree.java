package dev.rocmbitcode.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a toolchain keeps its parts, found without the plugin's code. It uses the JDK alone, because scripts/test runs
 * this file before anything is compiled.
 */
public record RocmTree(int major, Path root, Path bin, Path deviceLibraries, String hipVersion) {
    static final RocmTree NONE = new RocmTree(0, Path.of(""), Path.of(""), Path.of(""), "");

    private static final String PROBE =
            "#include <hip/hip_runtime.h>\n__device__ float f(float x) { return sinf(x); }\n";

    /** Describes the ROCm in a folder, or says why the tests cannot use it. */
    public static void main(String[] arguments) {
        try {
            RocmTree tree = find(Path.of(arguments[0]));
            System.out.printf("LLVM %d in %s, with HIP %s%n", tree.major, tree.bin, tree.hipVersion);
        } catch (IllegalStateException unusable) {
            System.err.println(unusable.getMessage());
            System.exit(1);
        }
    }

    /** The first LLVM under a root that compiles HIP with the root's headers and device libraries. */
    static RocmTree find(Path root) {
        String fault =
                Files.isDirectory(root) ? "it has no clang++ with opt and llvm-link beside it" : "it is no folder";
        for (Path bin : binFolders(root)) {
            try {
                int major = Integer.parseInt(
                        clang(bin, List.of("-dumpversion"), "").strip().replaceFirst("(?s)\\D.*", ""));
                RocmTree tree = new RocmTree(major, root, bin, findDeviceLibraries(root, bin), findHipVersion(root));
                List<String> arguments = new ArrayList<>(tree.hip("gfx90a"));
                arguments.addAll(List.of("-emit-llvm", "-S", "-o", "-", "-"));
                clang(bin, arguments, PROBE);
                return tree;
            } catch (IOException | NumberFormatException e) {
                fault = e.getMessage();
            }
        }
        throw new IllegalStateException("The tests cannot use " + root + " as a ROCm: " + fault);
    }

    /** Of a distribution's LLVMs, the oldest that can read the device libraries is the one that goes with them. */
    private static List<Path> binFolders(Path root) {
        return Stream.of(
                        Stream.of("llvm", "lib/llvm", "lib64/rocm/llvm").map(root::resolve),
                        entries(root.resolve("lib"), "llvm-\\d+"),
                        Stream.of(root))
                .flatMap(llvms -> llvms.map(llvm -> llvm.resolve("bin")))
                .filter(bin ->
                        Stream.of("clang++", "opt", "llvm-link").allMatch(name -> Files.exists(bin.resolve(name))))
                .toList();
    }

    private static Path findDeviceLibraries(Path root, Path bin) throws IOException {
        Path resources = Path.of(clang(bin, List.of("-print-resource-dir"), "").strip());
        return Stream.concat(
                        Stream.of(bin.getParent(), root, resources.resolve("lib"), resources, root.resolve("lib")),
                        entries(root.resolve("lib"), ".*-linux-gnu"))
                .map(folder -> folder.resolve("amdgcn/bitcode"))
                .filter(folder -> Files.exists(folder.resolve("ocml.bc")))
                .findFirst()
                .orElseThrow(() -> new IOException("it has no device libraries (amdgcn/bitcode/ocml.bc)"));
    }

    private static String findHipVersion(Path root) throws IOException {
        Path header = root.resolve("include/hip/hip_version.h");
        String text = Files.exists(header) ? Files.readString(header) : "";
        List<String> parts = new ArrayList<>();
        for (String part : List.of("MAJOR", "MINOR", "PATCH")) {
            Optional<String> number = Pattern.compile("HIP_VERSION_" + part + "\\s+(\\d+)")
                    .matcher(text)
                    .results()
                    .map(match -> match.group(1))
                    .findFirst();
            parts.add(number.orElseThrow(() -> new IOException("it has no HIP headers (include/hip/hip_version.h)")));
        }
        return String.join(".", parts);
    }

    private static Stream<Path> entries(Path folder, String pattern) {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.matches(pattern))
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .map(folder::resolve);
    }

    private static String clang(Path bin, List<String> arguments, String input) throws IOException {
        List<String> command = new ArrayList<>(List.of(bin.resolve("clang++").toString()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("this fails: " + String.join(" ", command) + "\n" + output);
        }
        return output;
    }

    boolean exists() {
        return Files.exists(deviceLibraries.resolve("ocml.bc")) && Files.exists(bin.resolve("clang++"));
    }

    List<String> hip(String target) {
        List<String> arguments = new ArrayList<>(
                List.of("-x", "hip", "--cuda-device-only", "--offload-arch=" + target, "--no-gpu-bundle-output"));
        arguments.addAll(settings());
        return arguments;
    }

    /** The arguments that point clang at this tree. */
    List<String> settings() {
        List<String> arguments = new ArrayList<>(List.of(
                "-std=c++17",
                "--rocm-path=" + root,
                "--rocm-device-lib-path=" + deviceLibraries,
                "--hip-version=" + hipVersion));
        if (!root.equals(Path.of("/usr"))) {
            arguments.add("-isystem" + root.resolve("include"));
        }
        return arguments;
    }
}
