package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The order in which installs are looked for. */
final class InstallCandidates {
    private static final String NO_HIP = InstallRoots.NO_HEADERS + "; install HIP's headers (AMD's package is hip-dev)";

    private final ToolchainRequest request;
    private final RecordingFileSystem fileSystem;
    private final InstallRoots roots;
    private final ProgramQueries programQueries;

    InstallCandidates(ToolchainRequest request, RecordingFileSystem fileSystem, Processes processes) {
        this.request = request;
        this.fileSystem = fileSystem;
        this.roots = new InstallRoots(request, fileSystem);
        this.programQueries = new ProgramQueries(fileSystem, processes);
    }

    /**
     * The candidates, in groups. Each group is evaluated only when the search reaches it, so that a change in a later
     * group does not invalidate the cached result.
     */
    List<Supplier<List<InstallCandidate>>> inOrder() {
        Optional<InstallCandidate> named = named();
        return named.isPresent()
                ? List.of(() -> List.of(named.get()))
                : List.of(this::aboveChosenCompilers, this::onPath, this::inOpt, this::lastResorts);
    }

    /** The prefixes of LLVMs, for a library that needs no HIP. */
    List<InstallCandidate> withoutHip() {
        List<InstallCandidate> candidates = new ArrayList<>();
        Path llvm = request.llvmPath();
        if (llvm != null) {
            candidates.add(prefix(
                    request.embedded() ? "Maven: the embedded LLVM" : "llvmPath",
                    llvm.endsWith("bin") ? llvm.resolveSibling("") : llvm));
        }
        Optional.ofNullable(request.overrides().get(Tool.CLANG))
                .ifPresent(clang -> candidates.add(
                        0,
                        prefixOf("the clang parameter", fileSystem.locate(clang).orElse(clang))));
        if (candidates.isEmpty()) {
            named().ifPresent(root -> candidates.add(prefix(root.origin(), root.written())));
        }
        if (candidates.isEmpty()) {
            candidates.add(prefix("the default location", request.system().resolve("opt/rocm")));
            Stream.concat(
                            fileSystem.onPath("clang++").stream(),
                            fileSystem.matchingOnPath(Install.NUMBERED_CLANG).stream())
                    .forEach(clang -> candidates.add(prefixOf(clang.getFileName() + " on PATH", clang)));
            candidates.add(
                    prefix("the distribution's packages", request.system().resolve("usr")));
        }
        return candidates;
    }

    private InstallCandidate prefixOf(String origin, Path clang) {
        return prefix(
                origin,
                RecordingFileSystem.real(clang)
                        .toAbsolutePath()
                        .resolveSibling("")
                        .resolveSibling(""));
    }

    private InstallCandidate prefix(String origin, Path folder) {
        return new InstallCandidate(origin, folder, () -> fileSystem.isDirectory(folder) ? List.of(folder) : List.of());
    }

    /** The root that the user has named, if any. No other is then tried. */
    Optional<InstallCandidate> named() {
        if (request.rocmPath() != null) {
            return Optional.of(folder("rocmPath", request.rocmPath()));
        }
        if (request.declaredRoot() != null) {
            return Optional.of(folder("toolchains.xml", request.declaredRoot()));
        }
        return ToolchainRequest.ROOT_VARIABLES.stream()
                .flatMap(name -> variable(name).stream())
                .findFirst()
                .map(this::orHipPath);
    }

    private Optional<InstallCandidate> variable(String name) {
        return request.folderVariable(name).map(value -> folder(name, value));
    }

    /** Falls back to HIP_PATH. Where each package has its own prefix, ROCM_PATH may name a package without HIP's headers. */
    private InstallCandidate orHipPath(InstallCandidate candidate) {
        boolean otherPackage = fileSystem.isDirectory(candidate.written())
                && candidate.roots().get().isEmpty();
        return variable("HIP_PATH")
                .filter(hip -> otherPackage && !hip.roots().get().isEmpty())
                .orElse(candidate);
    }

    private List<InstallCandidate> aboveChosenCompilers() {
        List<InstallCandidate> candidates = new ArrayList<>();
        Optional.ofNullable(request.overrides().get(Tool.CLANG))
                .flatMap(fileSystem::locate)
                .ifPresent(clang -> candidates.add(above("the clang parameter", clang)));
        if (request.llvmPath() != null) {
            candidates.add(above("llvmPath", request.llvmPath()));
        }
        request.variable("CXX")
                .flatMap(cxx -> fileSystem.locate(Path.of(cxx)))
                .filter(cxx -> String.valueOf(cxx.getFileName()).contains("clang") && roots.isAddOn(cxx))
                .ifPresent(cxx -> candidates.add(above("$CXX", cxx)));
        request.folderVariable("HIP_CLANG_PATH")
                .filter(roots::isAddOn)
                .ifPresent(bin -> candidates.add(above("HIP_CLANG_PATH", bin)));
        return candidates;
    }

    private List<InstallCandidate> onPath() {
        List<InstallCandidate> candidates = new ArrayList<>();
        for (Path compiler : fileSystem.onPath("amdclang++")) {
            candidates.add(new InstallCandidate("amdclang++ on PATH", compiler, () -> behind(compiler)));
        }
        for (String name : List.of("clang++", "hipcc")) {
            fileSystem.onPath(name).forEach(program -> candidates.add(above(name + " on PATH", program)));
        }
        fileSystem
                .onPath("rocm-sdk")
                .forEach(sdk -> candidates.add(new InstallCandidate("rocm-sdk on PATH", sdk, () -> ask(sdk))));
        return candidates;
    }

    private List<InstallCandidate> inOpt() {
        Path opt = request.system().resolve("opt");
        List<InstallCandidate> candidates =
                new ArrayList<>(List.of(amdFolder("the default location", opt.resolve("rocm"))));
        fileSystem.newestFirst(opt, "rocm-.*").forEach(root -> candidates.add(amdFolder("the newest in " + opt, root)));
        return candidates;
    }

    private List<InstallCandidate> lastResorts() {
        List<InstallCandidate> candidates = new ArrayList<>();
        request.folderVariable("CONDA_PREFIX").ifPresent(prefix -> candidates.add(folder("CONDA_PREFIX", prefix)));
        fileSystem.matchingOnPath(Install.NUMBERED_CLANG).stream()
                .filter(roots::isAddOn)
                .forEach(clang -> candidates.add(above(clang.getFileName() + " on PATH", clang)));
        candidates.add(folder("the distribution's packages", request.system().resolve("usr")));
        return candidates;
    }

    private InstallCandidate folder(String origin, Path folder) {
        return new InstallCandidate(origin, folder, () -> roots.within(folder));
    }

    /**
     * A candidate in /opt. If it lacks HIP's headers but has a compiler, it is reported as an incomplete install. With
     * no compiler either, it holds only the runtime and is skipped.
     */
    private InstallCandidate amdFolder(String origin, Path folder) {
        return new InstallCandidate(origin, folder, () -> {
            List<Path> found = roots.within(folder);
            if (found.isEmpty()
                    && !new Install(folder, request, fileSystem).ownCompilers().isEmpty()) {
                throw new UnusableInstallException(NO_HIP);
            }
            return found;
        });
    }

    private InstallCandidate above(String origin, Path start) {
        return new InstallCandidate(origin, start, () -> roots.above(start));
    }

    /**
     * The install roots for an amdclang++ on PATH. The amdclang++ of a Python wheel is a launcher, and only running it shows
     * where the real compiler is.
     */
    private List<Path> behind(Path compiler) {
        if (roots.isAddOn(compiler)) {
            return roots.above(compiler);
        }
        Optional<UnusableInstallException> sdkFault = Optional.empty();
        try {
            // The root that rocm-sdk names has more headers than the one that holds the compiler.
            Optional<Path> sdk = fileSystem.program(compiler.resolveSibling(""), "rocm-sdk");
            if (sdk.isPresent()) {
                return ask(sdk.get());
            }
        } catch (UnusableInstallException e) {
            sdkFault = Optional.of(e);
        }
        List<Path> found = ToolchainProbe.installedDirectory(programQueries.ask(compiler, false, "--version"))
                .map(roots::above)
                .orElse(List.of());
        if (found.isEmpty()) {
            throw sdkFault.orElseGet(() -> new UnusableInstallException(NO_HIP));
        }
        return found;
    }

    private List<Path> ask(Path sdk) {
        // Watch site-packages, because installing rocm[devel] changes rocm-sdk's answer without changing the program.
        Path prefix = sdk.resolveSibling("").resolveSibling("");
        fileSystem
                .newestFirst(prefix.resolve("lib"), "python.*")
                .forEach(python -> fileSystem.watch(python.resolve("site-packages")));
        String answer =
                programQueries.ask(sdk, false, "path", "--root").strip().lines().reduce("", (first, last) -> last);
        List<Path> found = answer.isEmpty() ? List.of() : roots.within(Path.of(answer));
        if (found.isEmpty()) {
            throw new UnusableInstallException(
                    sdk + " names '" + answer + "' as its root, and " + InstallRoots.NO_HEADERS);
        }
        return found;
    }
}
