package dev.rocmbitcode.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.io.Shell;
import dev.rocmbitcode.ir.Producer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs one candidate's programs, to learn what it offers and to prove that they work together. */
final class Probe {
    private static final List<String> COMPANIONS =
            List.of("llvm-cxxfilt", "llvm-readelf", "ld.lld", "clang-offload-bundler", "amdgpu-arch", "offload-arch");

    private final ToolchainRequest request;
    private final Disk disk;
    private final Processes processes;
    private final Install install;
    private final Install.Compiler compiler;

    Probe(ToolchainRequest request, Disk disk, Processes processes, Install install, Install.Compiler compiler) {
        this.request = request;
        this.disk = disk;
        this.processes = processes;
        this.install = install;
        this.compiler = compiler;
    }

    /** Throws {@link Unusable} if the candidate would not do. */
    Toolchain run(String origin) throws IOException {
        String banner = ask(compiler.path(), compiler.named(), "--version");
        String version = Install.find("clang version (\\d+(?:\\.\\d+)*)", banner)
                .orElseThrow(() -> new Unusable("it is not a clang", compiler.named()));
        String rocm = install.rocmVersion()
                .orElseThrow(() -> new Unusable("no file states its ROCm version; set <rocmVersion>"));
        require(request.llvm(), "LLVM", version, "requireLlvm");
        require(request.rocm(), "ROCm", rocm, "requireRocm");
        Path bin = llvmPrograms(banner);
        Path libraries = deviceLibraries(bin, version);
        List<String> processors = processors(libraries);
        String hip = install.hipVersion(rocm);
        List<String> clang = new ArrayList<>(List.of(compiler.path().toString(), "-x", "hip", "--cuda-device-only"));
        HipArgument.of(install.root(), libraries, hip, rocm).forEach(argument -> clang.add(argument.toString()));
        clang.add("--offload-arch=" + (processors.contains("gfx90a") ? "gfx90a" : processors.get(0)));

        // The test compile takes about as long as all the rest, so the two run side by side.
        Map<Tool, Program> programs;
        String content;
        Trial.Findings trial;
        try (Trial running = Trial.start(processes, clang)) {
            programs = programs(bin, version);
            content = new Fingerprint(disk, processes).of(programs, bin, libraries);
            trial = running.finish(programs);
        }
        trial.watched().forEach(disk::watch);
        Sha256 fingerprint = new Sha256().add(banner.lines().findFirst().orElse(""));
        trial.configurationFiles().forEach(file -> fingerprint.add(disk.read(file)));
        trial.systemIncludes()
                .forEach(folder ->
                        fingerprint.add(folder.toString().replace(install.root().toString(), "")));
        return new Toolchain(
                install.root(),
                origin,
                rocm,
                hip,
                banner.lines()
                        .filter(line -> line.contains("clang version"))
                        .findFirst()
                        .orElse("")
                        .strip(),
                programs,
                companions(bin),
                libraries,
                trial.systemIncludes(),
                processors,
                trial.codeObjectVersions(),
                trial.defaultCodeObjectVersion(),
                trial.versionFlag(),
                fingerprint.add(content).hex());
    }

    private static void require(Requirement requirement, String what, String version, String parameter) {
        if (!requirement.test().test(version)) {
            throw new Unusable(what + " " + version + " is outside " + parameter + " " + requirement.text());
        }
    }

    /** The folder of the compiler's own LLVM, spelled as the install spells it. */
    private Path llvmPrograms(String banner) {
        List<Path> actual = new ArrayList<>();
        Install.find("InstalledDir: (.+)", banner).ifPresent(folder -> actual.add(Path.of(folder.strip())));
        // Through a link such as /usr/bin/clang++-15, an old clang reports the link's folder.
        Path real = requireNonNull(Disk.real(compiler.path()).getParent());
        actual.add(disk.program(real, "llvm-link").isPresent() && !real.endsWith("usr/bin") ? 0 : actual.size(), real);
        Path bin = actual.get(0);
        return Stream.of(
                        compiler.path().getParent(),
                        install.root().resolve("llvm/bin"),
                        install.root().resolve("lib/llvm/bin"))
                .filter(written -> written != null && Disk.real(written).equals(Disk.real(bin)))
                .findFirst()
                .orElse(bin);
    }

    private Path deviceLibraries(Path bin, String version) {
        Path named = request.deviceLibraryPath();
        Path folder = install.deviceLibraries(bin)
                .orElseThrow(() -> named == null
                        ? new Unusable("it has no device libraries (amdgcn/bitcode/ocml.bc); set <deviceLibraryPath>")
                        : new Unusable("deviceLibraryPath " + named + " has no ocml.bc", true));
        int producer = Install.producerMajor(folder);
        if (producer > Producer.major(version)) {
            throw new Unusable("LLVM " + version + " cannot read the device libraries in " + folder + ", which LLVM "
                    + producer + " wrote");
        }
        return folder;
    }

    private Map<Tool, Program> programs(Path bin, String clangVersion) {
        Map<Tool, Program> programs = new EnumMap<>(Tool.class);
        programs.put(Tool.CLANG, new Program(compiler.path(), clangVersion, compiler.origin()));
        for (Tool tool : EnumSet.complementOf(EnumSet.of(Tool.CLANG))) {
            Path given = request.overrides().get(tool);
            Path path = given != null
                    ? disk.locate(given).orElse(given)
                    : disk.program(bin, tool.program())
                            .orElseThrow(() -> new Unusable("there is no " + tool.program() + " in " + bin
                                    + "; install LLVM " + Producer.major(clangVersion) + "'s tools, or set <"
                                    + tool.parameter() + ">"));
            String version = Install.find("LLVM version (\\d+(?:\\.\\d+)*)", ask(path, given != null, "--version"))
                    .orElseThrow(() -> new Unusable(path + " is not an LLVM tool", given != null));
            if (Producer.major(version) != Producer.major(clangVersion)) {
                throw new Unusable(path + " is LLVM " + version + " and the compiler is LLVM " + clangVersion
                        + "; the tools must all come from one LLVM");
            }
            String origin = given == null ? "the compiler's LLVM" : "the " + tool.parameter() + " parameter";
            programs.put(tool, new Program(path, version, origin));
        }
        return programs;
    }

    private Map<String, Path> companions(Path bin) {
        Map<String, Path> found = new TreeMap<>();
        for (String name : COMPANIONS) {
            disk.program(bin, name)
                    .or(() -> disk.program(install.root().resolve("bin"), name).filter(path -> name.endsWith("-arch")))
                    .ifPresent(path -> found.put(name, path));
        }
        return found;
    }

    /** Those that the compiler knows and the device libraries serve. Libraries without ISA files serve all. */
    private List<String> processors(Path libraries) {
        boolean perProcessor =
                !disk.newestFirst(libraries, "oclc_isa_version_.*").isEmpty();
        List<String> processors = ask(
                        compiler.path(), false, "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus")
                .lines()
                .map(String::strip)
                .filter(name -> name.matches("gfx[-\\w]+"))
                .filter(name -> !perProcessor
                        || Files.exists(libraries.resolve("oclc_isa_version_" + name.substring(3) + ".bc")))
                .toList();
        if (processors.isEmpty()) {
            throw new Unusable("it offers no AMD GPU target");
        }
        return processors;
    }

    private String ask(Path program, boolean named, String... arguments) {
        if (!disk.isFile(program)) {
            throw new Unusable(program + " does not exist", named);
        }
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        try {
            Exit exit = processes.run(command, Map.of());
            if (exit.succeeded()) {
                return exit.output();
            }
            throw new Unusable(
                    Shell.join(command) + " " + exit.description() + ":\n"
                            + exit.output().strip(),
                    named);
        } catch (IOException e) {
            throw new Unusable(program + " cannot run: " + e.getMessage(), named);
        }
    }
}
