package dev.rocmbitcode.llvm.toolchain;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One candidate ROCm install, as far as its files describe it without running anything. */
final class Install {
    /** Such as clang++-19, where several LLVMs share a folder. */
    static final String NUMBERED_CLANG = "clang\\+\\+-\\d+";

    private static final List<String> COMPILERS = List.of(
            "bin/amdclang++",
            "llvm/bin/amdclang++",
            "llvm/bin/clang++",
            "lib/llvm/bin/amdclang++",
            "lib/llvm/bin/clang++",
            "lib64/rocm/llvm/bin/clang++");

    private final Path root;
    private final ToolchainRequest request;
    private final RecordingFileSystem fileSystem;

    /** A compiler to try. */
    record Compiler(Path path, Origin origin) {}

    /** The setting or location that a compiler came from. */
    enum Origin {
        CLANG_PARAMETER("the clang parameter"),
        LLVM_PATH("llvmPath"),
        CXX("$CXX"),
        HIP_CLANG_PATH("HIP_CLANG_PATH"),
        INSTALL("the install");

        private final String text;

        Origin(String text) {
            this.text = text;
        }

        String text() {
            return text;
        }

        boolean isParameter() {
            return this == CLANG_PARAMETER || this == LLVM_PATH;
        }
    }

    Install(Path root, ToolchainRequest request, RecordingFileSystem fileSystem) {
        this.root = root;
        this.request = request;
        this.fileSystem = fileSystem;
    }

    Path root() {
        return root;
    }

    /** The compilers to try with this root, best first. */
    List<Compiler> compilers() {
        Path given = request.overrides().get(Tool.CLANG);
        if (given != null) {
            return List.of(new Compiler(fileSystem.locate(given).orElse(given), Origin.CLANG_PARAMETER));
        }
        if (request.llvmPath() != null) {
            return List.of(new Compiler(compilerOf(request.llvmPath()), Origin.LLVM_PATH));
        }
        List<Compiler> compilers = new ArrayList<>();
        ownCompilers().forEach(clang -> compilers.add(new Compiler(clang, Origin.INSTALL)));
        request.folderVariable("HIP_CLANG_PATH")
                .ifPresent(llvm -> compilers.add(
                        request.followsEnvironment() ? 0 : compilers.size(),
                        new Compiler(compilerOf(llvm), Origin.HIP_CLANG_PATH)));
        request.variable("CXX")
                .flatMap(cxx -> fileSystem.locate(Path.of(cxx)))
                .ifPresent(cxx -> compilers.add(0, new Compiler(cxx, Origin.CXX)));
        return compilers;
    }

    /** The compiler of an LLVM that is given by its prefix or its bin folder. */
    private Path compilerOf(Path llvm) {
        Path bin = fileSystem.isDirectory(llvm.resolve("bin")) ? llvm.resolve("bin") : llvm;
        return fileSystem
                .program(bin, "clang++")
                .or(() -> fileSystem.program(bin, "amdclang++"))
                .or(() -> fileSystem.newestFirst(bin, NUMBERED_CLANG).stream().findFirst())
                .or(() -> fileSystem.program(bin, "clang"))
                .orElse(bin.resolve("clang++"));
    }

    List<Path> ownCompilers() {
        List<String> names = new ArrayList<>(COMPILERS);
        distributionLlvms().forEach(folder -> names.add("lib/" + folder.getFileName() + "/bin/clang++"));
        names.add("bin/clang++");
        List<Path> compilers = new ArrayList<>();
        names.forEach(name -> fileSystem.program(root, name).ifPresent(compilers::add));
        for (String bin : List.of("llvm/bin", "lib/llvm/bin", "bin")) {
            compilers.addAll(fileSystem.newestFirst(root.resolve(bin), NUMBERED_CLANG));
        }
        compilers.removeIf(this::isGuest);
        return compilers;
    }

    /**
     * Whether a compiler in the distribution's bin folder belongs to another install. AMD's packages link theirs into
     * /usr/bin, and it does not work with the distribution's headers.
     */
    private boolean isGuest(Path compiler) {
        InstallRoots roots = new InstallRoots(request, fileSystem);
        if (!roots.isDistribution(root) || !compiler.startsWith(root.resolve("bin"))) {
            return false;
        }
        return compiler.endsWith("amdclang++")
                ? !RecordingFileSystem.real(compiler).startsWith(RecordingFileSystem.real(root))
                : roots.isAddOn(compiler);
    }

    /** A distribution may have many LLVMs. The LLVM that its device libraries were built for comes first. */
    private List<Path> distributionLlvms() {
        List<Path> llvms = new ArrayList<>(fileSystem.newestFirst(root.resolve("lib"), "llvm-\\d+"));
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
                for (String lib : List.of("lib", "lib64")) {
                    for (Path resources : fileSystem.newestFirst(home.resolve(lib + "/clang"), "\\d.*")) {
                        Stream.of("lib/", "", "lib64/")
                                .forEach(below -> folders.add(resources.resolve(below + "amdgcn/bitcode")));
                    }
                }
            }
            Stream.of("", "lib/", "lib64/").forEach(below -> folders.add(root.resolve(below + "amdgcn/bitcode")));
            fileSystem
                    .list(root.resolve("lib"), ".*-linux-gnu")
                    .forEach(multiarch -> folders.add(multiarch.resolve("amdgcn/bitcode")));
            folders.addAll(request.followsEnvironment() ? 0 : folders.size(), request.deviceLibraryVariable());
        }
        return folders.stream()
                .filter(folder -> fileSystem.isFile(folder.resolve("ocml.bc")))
                .findFirst();
    }

    /** ROCm's version: from its file, else as the user states it, else HIP's, which is numbered alike. */
    Optional<String> rocmVersion() {
        return Stream.of(".info/version", "core/.info/version")
                .flatMap(file -> find("(\\d+(?:\\.\\d+)+)", fileSystem.read(root.resolve(file))).stream())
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
            String text = fileSystem.read(root.resolve(file));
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
