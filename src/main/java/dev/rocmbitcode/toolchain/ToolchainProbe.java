package dev.rocmbitcode.toolchain;

import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.ir.Producer;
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
    private final RecordingFileSystem disk;
    private final Processes processes;
    private final Install install;
    private final Install.Compiler compiler;
    private final ProgramQueries questions;

    ToolchainProbe(
            ToolchainRequest request,
            RecordingFileSystem disk,
            Processes processes,
            Install install,
            Install.Compiler compiler) {
        this.request = request;
        this.disk = disk;
        this.processes = processes;
        this.install = install;
        this.compiler = compiler;
        this.questions = new ProgramQueries(disk, processes);
    }

    /** The folder of clang's own file, from what it prints for --version or -v. */
    static Optional<Path> installedDirectory(String banner) {
        return Install.find("InstalledDir: (.+)", banner).map(folder -> Path.of(folder.strip()));
    }

    /** Probes the candidate. Throws {@link UnusableInstallException} if it cannot be used. */
    Toolchain run(String origin) throws IOException {
        String banner = questions.ask(compiler.path(), compiler.origin().isParameter(), "--version");
        String version = Install.find("clang version (\\d+(?:\\.\\d+)*)", banner)
                .orElseThrow(() -> new UnusableInstallException(
                        "it is not a clang", compiler.origin().isParameter()));
        String producer =
                Install.find("(.*clang version.*)", banner).orElseThrow().strip();
        String rocm = install.rocmVersion()
                .orElseThrow(() -> new UnusableInstallException("no file states its ROCm version; set <rocmVersion>"));
        require(request.llvm(), "LLVM", version, "requireLlvm");
        require(request.rocm(), "ROCm", rocm, "requireRocm");
        Program program =
                new Program(compiler.path(), version, compiler.origin().text());
        LlvmPrograms llvm =
                new LlvmPrograms(request, disk, questions, install.root(), program, installedDirectory(banner));
        Path libraries = deviceLibraries(llvm.bin(), version);
        List<String> known = compilerProcessors();
        List<String> processors = served(known, libraries);
        String hip = install.hipVersion(rocm);
        List<String> clang = new ArrayList<>(List.of(compiler.path().toString(), "-x", "hip", "--cuda-device-only"));
        HipArgument.of(install.root(), libraries, hip, rocm).forEach(argument -> clang.add(argument.toString()));
        clang.add("--offload-arch=" + (processors.contains("gfx90a") ? "gfx90a" : processors.get(0)));

        // The test compile takes about as long as all the rest, so the two run side by side.
        try (ProbeCompile running = ProbeCompile.start(processes, disk, clang)) {
            Map<Tool, Program> programs = llvm.tools();
            Map<String, Path> companions = llvm.companions();
            ToolchainFingerprint fingerprint = new ToolchainFingerprint(disk, install.root());
            fingerprint.addText(producer);
            fingerprint.addFiles(questions.code());
            fingerprint.addFiles(behindLaunchers(llvm.bin(), companions));
            fingerprint.addFiles(disk.list(libraries, ".*\\.bc"));
            ProbeCompile.Findings trial = running.finish(programs);
            fingerprint.addCommand(trial.frontEnd());
            fingerprint.addFiles(trial.configurationFiles());
            trial.systemIncludes().forEach(folder -> fingerprint.addText(folder.toString()));
            return new Toolchain(
                    install.root(),
                    origin,
                    rocm,
                    hip,
                    producer,
                    programs,
                    companions,
                    libraries,
                    trial.systemIncludes(),
                    processors,
                    known,
                    trial.codeObjectVersions(),
                    trial.defaultCodeObjectVersion(),
                    trial.versionFlag(),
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
                        Stream.of("lld", "llvm-readobj").flatMap(name -> disk.program(bin, name).stream()))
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
        return questions
                .ask(compiler.path(), false, "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus")
                .lines()
                .map(String::strip)
                .filter(name -> name.matches("gfx[-\\w]+"))
                .toList();
    }

    /** The processors that the device libraries support, which is all of them if there are no per-ISA files. */
    private List<String> served(List<String> known, Path libraries) {
        boolean perProcessor = !disk.list(libraries, "oclc_isa_version_.*").isEmpty();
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
