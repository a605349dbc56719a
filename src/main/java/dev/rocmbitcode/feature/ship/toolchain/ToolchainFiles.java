package dev.rocmbitcode.feature.ship.toolchain;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.build.config.Globs;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.llvm.toolchain.packed.ElfInterpreter;
import dev.rocmbitcode.llvm.toolchain.packed.HostSystem;
import dev.rocmbitcode.llvm.toolchain.packed.PackedToolchain;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files of this machine that a toolchain needs for a build and its CPU tests, by asking the compiler, the linker and the loader. */
final class ToolchainFiles {
    /** The programs that clang's driver, or a launcher in front of it, may start. */
    private static final String[] BESIDE_CLANG = {
        "*.cfg",
        "clang",
        "clang++",
        "amdclang",
        "lld",
        "ld.lld",
        "clang-offload-bundler",
        "clang-offload-packager",
        "llvm-offload-binary",
        "clang-linker-wrapper",
        "llvm-objcopy",
        "llvm-mc"
    };

    /** A folder in which any package puts its headers. */
    private static final Pattern SHARED_HEADERS = Pattern.compile("/usr(/local)?/include(/\\w+-linux-\\w+)?");

    /** What is taken of such a folder besides the files at its top: the C library, the kernel, ROCm and GoogleTest. */
    private static final List<String> SYSTEM_FOLDERS =
            List.of("arpa", "asm", "asm-generic", "bits", "gnu", "linux", "net", "netinet", "sys", "gtest", "gmock");

    /** The ways in which test programs and host libraries are linked. Only the first must work. */
    private static final List<String> LINKS = List.of(
            "-no-pie -pthread -ldl -lrt",
            "-pie",
            "-shared",
            "-latomic",
            "-lgtest_main -lgtest",
            "-lgmock -lgtest",
            "-shared -lamdhip64");

    private static final Pattern LOADED = Pattern.compile("(?m)=> (/.*) \\(0x\\p{XDigit}+\\)$");

    private final Toolchain toolchain;
    private final Processes processes;
    private final Path scratch;
    private final FileMirror mirror = new FileMirror();
    private final Set<Path> libraryFolders = new LinkedHashSet<>();
    private final Set<Path> programFolders = new LinkedHashSet<>();

    ToolchainFiles(Toolchain toolchain, Processes processes, Path scratch) {
        this.toolchain = toolchain;
        this.processes = processes;
        this.scratch = scratch;
    }

    PackedToolchain describe() throws IOException {
        addPrograms();
        addHeaders();
        Path deviceLibraries = toolchain.deviceLibraries();
        if (deviceLibraries != null) {
            mirror.add(deviceLibraries, "*.bc");
        }
        mirror.add(toolchain.root(), ".info/version", "share/hip/version", "bin/.hipVersion");
        Optional<Path> loader = toolchain.hasHip() ? addLinking() : Optional.empty();
        Optional<Path> gcc = Pattern.compile("Selected GCC installation: (.*)/lib(?:64)?/gcc/")
                .matcher(clang("-v", "-fsyntax-only", "-xc++", "-"))
                .results()
                .findFirst()
                .filter(match -> toolchain.hasHip())
                .map(match -> Path.of("/", match.group(1)));
        Licences.add(toolchain, mirror);

        Map<String, String> digests = new TreeMap<>();
        for (String file : mirror.files()) {
            digests.put(file, Sha256.of(Path.of(file)));
        }
        return new PackedToolchain(
                PackedToolchain.FORMAT_VERSION,
                HostSystem.classifier(),
                toolchain,
                new PackedToolchain.Host(
                        List.copyOf(libraryFolders),
                        List.copyOf(programFolders),
                        gcc.orElse(null),
                        loader.orElse(null)),
                digests,
                mirror.files().stream()
                        .filter(file -> Files.isExecutable(Path.of(file)))
                        .toList(),
                mirror.links(),
                List.copyOf(mirror.folders()));
    }

    private void addPrograms() throws IOException {
        Path clang = toolchain.path(Tool.CLANG);
        Set<Path> programs = new TreeSet<>(toolchain.fingerprintedPrograms());
        for (Path program : List.of(clang.toRealPath(), clang, toolchain.path(Tool.LLVM_LINK))) {
            Path folder = program.resolveSibling("");
            programFolders.add(folder);
            Globs.scan(folder, List.of(BESIDE_CLANG), List.of()).forEach(name -> programs.add(folder.resolve(name)));
        }
        for (Path program : programs) {
            if (toolchain.fingerprintedPrograms().contains(program) && !ElfInterpreter.isElf(program)) {
                throw new BuildException(
                        program + " is a script, which may run anything on this machine, and so cannot be packed."
                                + " Name the LLVM behind it with -Drocm.llvmPath.");
            }
            addProgram(program);
        }
    }

    private void addProgram(Path program) throws IOException {
        mirror.add(program);
        addLoaded(program);
    }

    /** Adds what is loaded when a program starts. */
    private void addLoaded(Path program) throws IOException {
        Optional<Path> loader = ElfInterpreter.of(program);
        if (loader.isPresent()) {
            mirror.add(loader.get());
            // The real path is what $ORIGIN stands for.
            for (MatchResult loaded : LOADED.matcher(
                            run(List.of("ldd", program.toRealPath().toString())))
                    .results()
                    .toList()) {
                Path library = Path.of(loaded.group(1));
                mirror.add(library);
                libraryFolders.add(library.resolveSibling(""));
            }
        }
    }

    private void addHeaders() throws IOException {
        String[] ofTheSystem = Stream.concat(
                        Stream.of("*"),
                        Stream.concat(SYSTEM_FOLDERS.stream(), SearchPath.ROCM_FOLDERS.stream())
                                .map(name -> name + "/**"))
                .toArray(String[]::new);
        for (Path folder : toolchain.systemIncludes()) {
            mirror.add(
                    folder,
                    SHARED_HEADERS.matcher(folder.normalize().toString()).matches()
                            ? ofTheSystem
                            : new String[] {"**"});
        }
    }

    /** Adds the linker and what it reads, and returns the loader of a test program. */
    private Optional<Path> addLinking() throws IOException {
        Path linker = Path.of(clang("-print-prog-name=ld").strip());
        addProgram(linker);
        programFolders.add(linker.resolveSibling(""));
        Path source = Files.writeString(scratch.resolve("empty.cpp"), "int main() {}\n");
        Path depfile = scratch.resolve("link.d");
        for (String link : LINKS) {
            Path program = scratch.resolve("program" + LINKS.indexOf(link));
            List<String> command = new ArrayList<>(List.of(
                    toolchain.path(Tool.CLANG).toString(),
                    "--driver-mode=g++",
                    "-fPIC",
                    source.toString(),
                    "-o",
                    program.toString(),
                    "-Xlinker",
                    "--no-as-needed",
                    "-Xlinker",
                    "--dependency-file=" + depfile));
            command.addAll(List.of(link.split(" ", -1)));
            if (link.contains("amdhip")) {
                command.addAll(List.of(
                        "-L" + toolchain.root().resolve("lib"),
                        "-L" + toolchain.root().resolve("lib64")));
            }
            if (link.equals(LINKS.get(0))) {
                run(command);
            } else if (!processes.run(command, Map.of()).succeeded()) {
                continue;
            }
            for (String line : Files.readAllLines(depfile)) {
                if (line.startsWith("/") && line.endsWith(":")) {
                    mirror.add(Path.of(line.substring(0, line.length() - 1)));
                }
            }
            addLoaded(program);
        }
        return ElfInterpreter.of(scratch.resolve("program0"));
    }

    private String clang(String... arguments) throws IOException {
        return run(Stream.concat(Stream.of(toolchain.path(Tool.CLANG).toString()), Stream.of(arguments))
                .toList());
    }

    private String run(List<String> command) throws IOException {
        return ToolchainPackage.run(processes, command);
    }
}
