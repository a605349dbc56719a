package dev.rocmbitcode.toolchain;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.ir.Producer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the files under one root say, before anything is run. */
final class Install {
    private static final List<String> COMPILERS = List.of(
            "bin/amdclang++",
            "llvm/bin/amdclang++",
            "llvm/bin/clang++",
            "lib/llvm/bin/amdclang++",
            "lib/llvm/bin/clang++",
            "lib64/rocm/llvm/bin/clang++");

    private final Path root;
    private final ToolchainRequest request;
    private final Disk disk;

    /**
     * A compiler to try.
     *
     * @param named whether a parameter names it
     */
    record Compiler(Path path, String origin, boolean named) {}

    Install(Path root, ToolchainRequest request, Disk disk) {
        this.root = root;
        this.request = request;
        this.disk = disk;
    }

    Path root() {
        return root;
    }

    List<Compiler> compilers() {
        Path given = request.overrides().get(Tool.CLANG);
        if (given != null) {
            return List.of(new Compiler(disk.locate(given).orElse(given), "the clang parameter", true));
        }
        Path llvm = request.llvmPath();
        if (llvm != null) {
            Path bin = disk.isDirectory(llvm.resolve("bin")) ? llvm.resolve("bin") : llvm;
            Path clang = disk.program(bin, "clang++")
                    .or(() -> disk.program(bin, "amdclang++"))
                    .orElse(bin.resolve("clang++"));
            return List.of(new Compiler(clang, "llvmPath", true));
        }
        List<Compiler> compilers = new ArrayList<>();
        request.variable("CXX")
                .flatMap(cxx -> disk.locate(Path.of(cxx)))
                .ifPresent(cxx -> compilers.add(new Compiler(cxx, "$CXX", false)));
        List<String> names = new ArrayList<>(COMPILERS);
        distributionLlvms().forEach(folder -> names.add("lib/" + folder.getFileName() + "/bin/clang++"));
        names.add("bin/clang++");
        for (String name : names) {
            disk.program(root, name).ifPresent(clang -> compilers.add(new Compiler(clang, "the install", false)));
        }
        return compilers;
    }

    /** A distribution may have many LLVMs. The one that its device libraries were built for comes first. */
    private List<Path> distributionLlvms() {
        List<Path> llvms = new ArrayList<>(disk.newestFirst(root.resolve("lib"), "llvm-\\d+"));
        llvms.sort(Comparator.comparing(llvm -> !deviceLibraries(llvm.resolve("bin"))
                .map(folder -> producerMajor(folder) == Producer.major(String.valueOf(llvm.getFileName())))
                .orElse(false)));
        return llvms;
    }

    static int producerMajor(Path deviceLibraries) {
        try {
            return Producer.of(deviceLibraries.resolve("ocml.bc"))
                    .map(Producer::major)
                    .orElse(0);
        } catch (IOException unreadable) {
            return 0;
        }
    }

    /** The device libraries that go with the LLVM whose programs are in a folder. */
    Optional<Path> deviceLibraries(Path bin) {
        List<Path> folders = new ArrayList<>();
        if (request.deviceLibraryPath() != null) {
            folders.add(request.deviceLibraryPath());
        } else {
            Path llvm = requireNonNullElse(bin.getParent(), bin);
            // Clang's own order: those that come with the compiler, and then the root's.
            for (Path home : List.of(llvm, root.resolve("lib/llvm"), root.resolve("llvm"))) {
                folders.add(home.resolve("amdgcn/bitcode"));
                for (Path resources : disk.newestFirst(home.resolve("lib/clang"), "\\d.*")) {
                    folders.addAll(
                            List.of(resources.resolve("lib/amdgcn/bitcode"), resources.resolve("amdgcn/bitcode")));
                }
            }
            folders.addAll(List.of(root.resolve("amdgcn/bitcode"), root.resolve("lib/amdgcn/bitcode")));
            disk.newestFirst(root.resolve("lib"), ".*-linux-gnu")
                    .forEach(multiarch -> folders.add(multiarch.resolve("amdgcn/bitcode")));
        }
        return folders.stream()
                .filter(folder -> disk.isFile(folder.resolve("ocml.bc")))
                .findFirst();
    }

    /** ROCm's version: from its file, else as the user states it, else HIP's, which is numbered alike. */
    Optional<String> rocmVersion() {
        return Stream.of(".info/version", "core/.info/version")
                .flatMap(file -> find("(\\d+(?:\\.\\d+)+)", disk.read(root.resolve(file))).stream())
                .findFirst()
                .or(() -> Optional.ofNullable(request.rocmVersion()))
                .or(() -> statedHipVersion().map(hip -> hip.substring(0, hip.lastIndexOf('.'))));
    }

    /** HIP's version with the three parts that clang asks for. */
    String hipVersion(String rocmVersion) {
        return statedHipVersion()
                .orElse(find("(\\d+\\.\\d+)", rocmVersion + ".0").orElse("0.0") + ".0");
    }

    private Optional<String> statedHipVersion() {
        for (String file : List.of("share/hip/version", "bin/.hipVersion", "include/hip/hip_version.h")) {
            String text = disk.read(root.resolve(file));
            List<String> parts = Stream.of("MAJOR", "MINOR", "PATCH")
                    .flatMap(part -> find("\\bHIP_VERSION_" + part + "[\\s=]+(\\d+)", text).stream())
                    .toList();
            if (parts.size() == 3) {
                return Optional.of(String.join(".", parts));
            }
        }
        return Optional.empty();
    }

    /** The first group of a pattern's first match. */
    static Optional<String> find(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        return match.find() ? Optional.of(match.group(1)) : Optional.empty();
    }
}
