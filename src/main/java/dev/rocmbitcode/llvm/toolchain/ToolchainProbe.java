package dev.rocmbitcode.llvm.toolchain;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/** Runs a candidate install's programs, to learn what it offers and to prove that they work together. */
final class ToolchainProbe {
    /** The first LLVM with opaque pointers and code object version 5. */
    private static final int OLDEST_LLVM = 15;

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

    /** Probes the candidate, as a ROCm install or else as a plain LLVM. Throws {@link UnusableInstallException} if it cannot be used. */
    Toolchain run(String origin, boolean hip, boolean thorough) throws IOException {
        String banner = programQueries.ask(compiler.path(), compiler.origin().isParameter(), "--version");
        String version = Install.find("clang version (\\d+(?:\\.\\d+)*)", banner)
                .orElseThrow(() -> new UnusableInstallException(
                        "it is not a clang", compiler.origin().isParameter()));
        ToolchainFingerprint fingerprint = new ToolchainFingerprint(fileSystem, install.root());
        fingerprint.startHashing(programQueries.code());
        String producer =
                Install.find("(.*clang version.*)", banner).orElseThrow().strip();
        Rocm rocm = hip ? rocm() : null;
        require(request.llvm(), "LLVM", version, "requireLlvm");
        if (rocm != null) {
            require(request.rocm(), "ROCm", rocm.version(), "requireRocm");
        } else if (!request.rocm().text().isEmpty()) {
            throw new UnusableInstallException(
                    "it has no ROCm, which requireRocm asks for", UnusableInstallException.Kind.UNWANTED);
        } else if (Producer.major(version) < OLDEST_LLVM) {
            throw new UnusableInstallException(
                    "LLVM " + version + " is older than " + OLDEST_LLVM, UnusableInstallException.Kind.UNWANTED);
        }
        Program program =
                new Program(compiler.path(), version, compiler.origin().text());
        LlvmPrograms llvm = new LlvmPrograms(
                request, fileSystem, programQueries, install.root(), program, installedDirectory(banner));
        Path libraries = deviceLibraries(llvm.bin(), version, hip);
        List<String> known = compilerProcessors();
        List<String> processors = served(known, libraries);
        String processor = processors.contains("gfx90a") ? "gfx90a" : processors.get(0);
        List<String> clang = new ArrayList<>(List.of(compiler.path().toString()));
        if (rocm == null) {
            clang.addAll(List.of(
                    "-x", "c", "--target=amdgcn-amd-amdhsa", "-mcpu=" + processor, "-nogpulib", "-nostdlibinc"));
        } else {
            clang.addAll(List.of(
                    "-x", "hip", "--cuda-device-only", "--offload-arch=" + processor, "-std=c++17", "-fgpu-rdc"));
            HipArgument.of(
                            install.root(),
                            install.root().equals(HipArgument.DISTRIBUTION),
                            requireNonNull(libraries),
                            rocm)
                    .forEach(argument -> clang.add(argument.toString()));
        }

        // The test compile, the questions to the tools and the hashing run side by side.
        try (ProbeCompile running = ProbeCompile.start(processes, fileSystem, clang, thorough)) {
            Map<Tool, Program> programs = llvm.tools();
            Map<String, Path> companions = llvm.companions();
            fingerprint.startHashing(programQueries.code());
            ProbeCompile.Findings compiled = running.finish(programs);
            fingerprint.addText(producer);
            fingerprint.addFiles(programQueries.code());
            fingerprint.addFiles(companions.values());
            fingerprint.addFiles(behindLaunchers(llvm.bin()));
            fingerprint.addFiles(libraries == null ? List.of() : fileSystem.list(libraries, ".*\\.bc"));
            fingerprint.addCommand(compiled.frontEnd());
            fingerprint.addFiles(compiled.configurationFiles());
            compiled.systemIncludes().forEach(folder -> fingerprint.addText(folder.toString()));
            return new Toolchain(
                    install.root(),
                    origin,
                    rocm,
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
                    fingerprint.hex(),
                    null);
        }
    }

    /** The real programs behind ld.lld and llvm-readelf, which in a Python wheel are launchers and not links. */
    private List<Path> behindLaunchers(Path bin) {
        return Stream.of("lld", "llvm-readobj")
                .flatMap(name -> fileSystem.program(bin, name).stream())
                .toList();
    }

    private Rocm rocm() {
        String version = install.rocmVersion()
                .orElseThrow(() -> new UnusableInstallException("no file states its ROCm version; set <rocmVersion>"));
        return new Rocm(version, install.hipVersion(version));
    }

    private static void require(Requirement requirement, String what, String version, String parameter) {
        if (!requirement.test().test(version)) {
            throw new UnusableInstallException(
                    what + " " + version + " is outside " + parameter + " " + requirement.text(),
                    UnusableInstallException.Kind.UNWANTED);
        }
    }

    private @Nullable Path deviceLibraries(Path bin, String version, boolean needed) {
        Path named = request.deviceLibraryPath();
        if (!needed && named == null) {
            return install.deviceLibraries(bin)
                    .filter(folder -> Install.producerMajor(folder) <= Producer.major(version))
                    .orElse(null);
        }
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
    private List<String> served(List<String> known, @Nullable Path libraries) {
        boolean perProcessor = libraries != null
                && !fileSystem.list(libraries, "oclc_isa_version_.*").isEmpty();
        List<String> processors = known.stream()
                .filter(name -> !perProcessor
                        || Files.exists(
                                requireNonNull(libraries).resolve("oclc_isa_version_" + name.substring(3) + ".bc")))
                .toList();
        if (processors.isEmpty()) {
            throw new UnusableInstallException("it offers no AMD GPU target");
        }
        return processors;
    }
}
