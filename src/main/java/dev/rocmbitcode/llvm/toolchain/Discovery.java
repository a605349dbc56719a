package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds the toolchain by trying each candidate install in turn until one works. */
public final class Discovery {
    private static final String HOW_TO_INSTALL = """
            To install ROCm: 'apt install hipcc' on Debian and Ubuntu, 'dnf install rocm-hip-devel' on Fedora, or AMD's \
            own packages, as https://rocm.docs.amd.com describes. No GPU is needed.
            To use an install elsewhere: -Drocm.path=<its root>, or set ROCM_PATH.""";

    private final ToolchainRequest request;
    private final Processes processes;
    private final boolean thorough;
    private final RecordingFileSystem fileSystem;
    private final List<Rejection> rejections = new ArrayList<>();
    private final Set<Path> visited = new HashSet<>();

    /**
     * A candidate that was passed over.
     *
     * @param surprises whether that deserves a warning, given the toolchain that was chosen in the end
     */
    private record Rejection(String text, Predicate<Toolchain> surprises) {}

    private Discovery(ToolchainRequest request, Processes processes, boolean thorough) {
        this.thorough = thorough;
        this.request = request;
        this.processes = processes;
        this.fileSystem = new RecordingFileSystem(request);
    }

    /**
     * Finds the toolchain. A cached result is used, with no process started, if the files that it depends on are
     * unchanged.
     *
     * @param cacheFolders where the result may be cached, in order of preference
     */
    public static Discovered find(ToolchainRequest request, Processes processes, List<Path> cacheFolders)
            throws IOException {
        Optional<Discovered> remembered = cache(request, true, cacheFolders)
                .recall()
                .or(() -> request.needsHip()
                        ? Optional.empty()
                        : cache(request, false, cacheFolders).recall());
        return remembered.isPresent()
                ? remembered.get()
                : new Discovery(request, processes, false).findAndKeep(cacheFolders);
    }

    /** Like {@link #find}, but ignores any cached result, and also compiles HIP's built-in headers with each candidate. */
    public static Discovered findAnew(ToolchainRequest request, Processes processes, List<Path> cacheFolders)
            throws IOException {
        return new Discovery(request, processes, true).findAndKeep(cacheFolders);
    }

    private Discovered findAndKeep(List<Path> cacheFolders) throws IOException {
        Discovered discovered = outcome(search());
        cache(request, discovered.toolchain().hasHip(), cacheFolders).keep(discovered, fileSystem.queries());
        return discovered;
    }

    private static DiscoveryCache<Discovered> cache(ToolchainRequest request, boolean hip, List<Path> cacheFolders) {
        return new DiscoveryCache<>(cacheFolders, (hip ? "toolchain-" : "llvm-") + request.key(), Discovered.class);
    }

    /** Looks for ROCm first even where any LLVM would do, because its device libraries and HIP's tests come with it. */
    private Toolchain search() throws IOException {
        InstallCandidates candidates = new InstallCandidates(request, fileSystem, processes);
        Optional<Toolchain> found = request.wantsRocm() ? search(candidates.inOrder(), true) : Optional.empty();
        Optional<InstallCandidate> named = request.wantsRocm() ? candidates.named() : Optional.empty();
        if (found.isEmpty() && !request.needsHip() && named.stream().allMatch(root -> Files.exists(root.written()))) {
            visited.clear();
            if (request.namesCompiler()) {
                // It is no surprise that the user's own LLVM does not go with a ROCm.
                rejections.clear();
            }
            found = search(List.of(candidates::withoutHip), false);
            if (found.isEmpty() && request.namesCompiler()) {
                throw new BuildException(
                        tried("The LLVM that was chosen cannot build for AMD GPUs.")
                                + "Name one that has clang, llvm-link and the AMDGPU target, or unset llvmPath and clang to have one found.");
            }
        }
        if (found.isEmpty() && named.isPresent()) {
            throw new BuildException(
                    report(named.get().origin() + " names " + named.get().written()
                            + ", which is not a usable ROCm install. Correct it, or unset it to have one found."));
        }
        return found.orElseThrow(() -> new MissingToolchainException(report(
                request.needsHip() ? "No usable ROCm toolchain was found." : "No usable ROCm or LLVM was found.")));
    }

    private Optional<Toolchain> search(List<Supplier<List<InstallCandidate>>> groups, boolean hip) throws IOException {
        for (Supplier<List<InstallCandidate>> group : groups) {
            for (InstallCandidate candidate : group.get()) {
                for (Path root : roots(candidate)) {
                    Optional<Toolchain> found = visited.add(RecordingFileSystem.real(root))
                            ? examine(candidate, root, hip)
                            : Optional.empty();
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        }
        return Optional.empty();
    }

    private List<Path> roots(InstallCandidate candidate) {
        Path written = candidate.written();
        try {
            List<Path> roots = candidate.roots().get();
            if (roots.isEmpty()) {
                String reason = Files.exists(written) ? InstallRoots.NO_HEADERS : "it does not exist";
                reject(written, candidate.origin(), reason, chosen -> false);
            }
            return roots;
        } catch (UnusableInstallException e) {
            // No warning if this program sits beside the chosen compiler. Where each package has its own prefix, a
            // compiler may lead to no headers and still be the one that is used.
            reject(written, candidate.origin(), e.reason(), chosen -> !areBeside(written, chosen.path(Tool.CLANG)));
            return List.of();
        }
    }

    private static boolean areBeside(Path one, Path other) {
        return Objects.equals(
                RecordingFileSystem.real(one).getParent(),
                RecordingFileSystem.real(other).getParent());
    }

    private Optional<Toolchain> examine(InstallCandidate candidate, Path root, boolean hip) throws IOException {
        Predicate<Toolchain> isAnotherInstall = chosen -> !chosen.root().equals(root) || chosen.hasHip() != hip;
        Install install = new Install(root, request, fileSystem);
        List<Install.Compiler> compilers = install.compilers();
        if (compilers.stream().allMatch(compiler -> compiler.origin() == Install.Origin.CXX)) {
            reject(
                    root,
                    candidate.origin(),
                    "it has no amdclang++ or clang++ in bin, llvm/bin or lib/llvm/bin; install one (AMD's package is"
                            + " rocm-llvm), or set <llvmPath> or HIP_CLANG_PATH",
                    isAnotherInstall);
        }
        Set<Path> probed = new HashSet<>();
        for (Install.Compiler compiler : compilers) {
            try {
                if (probed.add(RecordingFileSystem.real(compiler.path()))) {
                    return Optional.of(new ToolchainProbe(request, fileSystem, processes, install, compiler)
                            .run(candidate.origin(), hip, thorough));
                }
            } catch (UnusableInstallException e) {
                boolean broken = e.kind() == UnusableInstallException.Kind.BROKEN;
                switch (compiler.origin()) {
                    case HIP_CLANG_PATH -> reject(compiler.path(), "HIP_CLANG_PATH", e.reason(), chosen -> broken);
                    // $CXX is mostly the host's compiler, and not meant for HIP.
                    case CXX -> reject(compiler.path(), "$CXX", e.reason(), chosen -> false);
                    default ->
                        reject(compiler.path(), candidate.origin(), e.reason(), isAnotherInstall.and(chosen -> broken));
                }
                // Where any LLVM will do, the search for that meets the same fault again.
                if (e.kind() == UnusableInstallException.Kind.NAMED && hip == request.needsHip()) {
                    String headline = "A toolchain parameter is wrong. Correct it, or remove it.";
                    throw new BuildException(
                            hip ? report(headline) : tried(headline).strip(), e);
                }
            }
        }
        return Optional.empty();
    }

    private Discovered outcome(Toolchain toolchain) {
        List<Path> offered = request.deviceLibraryVariable();
        if (request.followsEnvironment()
                && request.deviceLibraryPath() == null
                && !offered.isEmpty()
                && offered.stream().noneMatch(folder -> folder.equals(toolchain.deviceLibraries()))) {
            reject(offered.get(0), "HIP_DEVICE_LIB_PATH", "it has no ocml.bc", chosen -> true);
        }
        return new Discovered(
                toolchain,
                rejections.stream().map(Rejection::text).toList(),
                rejections.stream()
                        .filter(rejection -> rejection.surprises().test(toolchain))
                        .map(Rejection::text)
                        .distinct()
                        .toList());
    }

    private void reject(Path what, String origin, String reason, Predicate<Toolchain> surprises) {
        rejections.add(new Rejection(what + " (from " + origin + "): " + reason.replace("\n", "\n      "), surprises));
    }

    private String report(String headline) {
        return tried(headline) + HOW_TO_INSTALL;
    }

    private String tried(String headline) {
        List<String> tried = rejections.stream().map(Rejection::text).distinct().toList();
        return headline + " Tried:\n  - " + String.join("\n  - ", tried) + "\n";
    }
}
