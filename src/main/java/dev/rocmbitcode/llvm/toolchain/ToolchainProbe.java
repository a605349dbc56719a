package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a candidate install's programs, to learn what it offers and to prove that they work together. */
final class ToolchainProbe {
    private final ToolchainRequest request;
    private final RecordingFileSystem fileSystem;
    private final Processes processes;
    private final Install install;
    private final Install.Compiler compiler;
    private final ProgramQueries programQueries;

    ToolchainProbe(
            ToolchainRequest request,
            RecordingFileSystem fileSystem,
            Processes processes,
            Install install,
            Install.Compiler compiler) {
        this.request = request;
        this.fileSystem = fileSystem;
        this.processes = processes;
        this.install = install;
        this.compiler = compiler;
        this.programQueries = new ProgramQueries(fileSystem, processes);
    }

    /** The folder of clang's own file, from what it prints for --version or -v. */
    static Optional<Path> installedDirectory(String banner) {
        return Install.find("InstalledDir: (.+)", banner).map(folder -> Path.of(folder.strip()));
    }

    /** Probes the candidate. Throws {@link UnusableInstallException} if it cannot be used. */
    Toolchain run(String origin, boolean thorough) throws IOException {
        String banner = programQueries.ask(compiler.path(), compiler.origin().isParameter(), "--version");
        String version = Install.find("clang version (\\d+(?:\\.\\d+)*)", banner)
                .orElseThrow(() -> new UnusableInstallException(
                        "it is not a clang", compiler.origin().isParameter()));
        ToolchainFingerprint fingerprint = new ToolchainFingerprint(fileSystem, install.root());
        fingerprint.startHashing(programQueries.code());
        String producer =
                Install.find("(.*clang version.*)", banner).orElseThrow().strip();
        String rocm = install.rocmVersion()
                .orElseThrow(() -> new UnusableInstallException("no file states its ROCm version; set <rocmVersion>"));
        require(request.llvm(), "LLVM", version, "requireLlvm");
        require(request.rocm(), "ROCm", rocm, "requireRocm");
        Program program =
                new Program(compiler.path(), version, compiler.origin().text());
        LlvmPrograms llvm = new LlvmPrograms(
                request, fileSystem, programQueries, install.root(), program, installedDirectory(banner));
        Path libraries = deviceLibraries(llvm.bin(), version);
        List<String> known = compilerProcessors();
        List<String> processors = served(known, libraries);
        String hip = install.hipVersion(rocm);
        List<String> clang = new ArrayList<>(List.of(compiler.path().toString(), "-x", "hip", "--cuda-device-only"));
        HipArgument.of(install.root(), libraries, hip, rocm).forEach(argument -> clang.add(argument.toString()));
        clang.add("--offload-arch=" + (processors.contains("gfx90a") ? "gfx90a" : processors.get(0)));

        // The test compile, the questions to the tools and the hashing run side by side.
        try (ProbeCompile running = ProbeCompile.start(processes, fileSystem, clang, thorough)) {
            Map<Tool, Program> programs = llvm.tools();
            Map<String, Path> companions = llvm.companions();
            fingerprint.startHashing(programQueries.code());
            ProbeCompile.Findings compiled = running.finish(programs);
            fingerprint.addText(producer);
            fingerprint.addFiles(programQueries.code());
            fingerprint.addFiles(behindLaunchers(llvm.bin(), companions));
            fingerprint.addFiles(fileSystem.list(libraries, ".*\\.bc"));
            fingerprint.addCommand(compiled.frontEnd());
            fingerprint.addFiles(compiled.configurationFiles());
            compiled.systemIncludes().forEach(folder -> fingerprint.addText(folder.toString()));
            return new Toolchain(
                    install.root(),
                    origin,
                    rocm,
                    hip,
                    producer,
                    programs,
                    companions,
                    libraries,
                    compiled.systemIncludes(),
                    processors,
                    known,
                    compiled.codeObjectVersions(),
                    compiled.defaultCodeObjectVersion(),
                    compiled.versionFlag(),
                    fingerprint.hex());
        }
    }

    /**
     * ld.lld, and the real programs behind ld.lld and llvm-readelf, which in a Python wheel are launchers and not
     * links.
     */
    private List<Path> behindLaunchers(Path bin, Map<String, Path> companions) {
        return Stream.concat(
                        Stream.ofNullable(companions.get("ld.lld")),
                        Stream.of("lld", "llvm-readobj").flatMap(name -> fileSystem.program(bin, name).stream()))
                .toList();
    }

    private static void require(Requirement requirement, String what, String version, String parameter) {
        if (!requirement.test().test(version)) {
            throw new UnusableInstallException(
                    what + " " + version + " is outside " + parameter + " " + requirement.text(),
                    UnusableInstallException.Kind.UNWANTED);
        }
    }

    private Path deviceLibraries(Path bin, String version) {
        Path named = request.deviceLibraryPath();
        Path folder = install.deviceLibraries(bin)
                .orElseThrow(() -> named == null
                        ? new UnusableInstallException("it has no device libraries (amdgcn/bitcode/ocml.bc); install"
                                + " rocm-device-libs, or set <deviceLibraryPath> or HIP_DEVICE_LIB_PATH")
                        : new UnusableInstallException("deviceLibraryPath " + named + " has no ocml.bc", true));
        int producer = Install.producerMajor(folder);
        if (producer > Producer.major(version)) {
            throw new UnusableInstallException("LLVM " + version + " cannot read the device libraries in " + folder
                    + ", which LLVM " + producer + " wrote");
        }
        return folder;
    }

    private List<String> compilerProcessors() {
        return programQueries
                .ask(compiler.path(), false, "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus")
                .lines()
                .map(String::strip)
                .filter(name -> name.matches("gfx[-\\w]+"))
                .toList();
    }

    /** The processors that the device libraries support, which is all of them if there are no per-ISA files. */
    private List<String> served(List<String> known, Path libraries) {
        boolean perProcessor =
                !fileSystem.list(libraries, "oclc_isa_version_.*").isEmpty();
        List<String> processors = known.stream()
                .filter(name -> !perProcessor
                        || Files.exists(libraries.resolve("oclc_isa_version_" + name.substring(3) + ".bc")))
                .toList();
        if (processors.isEmpty()) {
            throw new UnusableInstallException("it offers no AMD GPU target");
        }
        return processors;
    }
}
