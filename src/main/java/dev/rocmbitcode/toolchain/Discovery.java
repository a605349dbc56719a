package dev.rocmbitcode.toolchain;

import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.io.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Tries each place in turn until one has a toolchain that works. */
public final class Discovery {
    private static final String HOW_TO_INSTALL = """
            To install ROCm: 'apt install hipcc' on Debian and Ubuntu, 'dnf install rocm-hip-devel' on Fedora, or AMD's \
            own packages, as https://rocm.docs.amd.com describes. No GPU is needed.
            To use an install elsewhere: -Drocm.path=<its root>, or set ROCM_PATH.""";

    private final ToolchainRequest request;
    private final Processes processes;
    private final Disk disk;
    private final List<String> tried = new ArrayList<>();
    private final Set<Path> visited = new HashSet<>();

    private Discovery(ToolchainRequest request, Processes processes) {
        this.request = request;
        this.processes = processes;
        this.disk = new Disk(request);
    }

    /**
     * Finds the toolchain, and starts no process while all that an earlier search looked at is unchanged.
     *
     * @param memories the folders where a search may be remembered, best first
     * @param rejected hears of each candidate that was passed over, and why
     */
    public static Toolchain find(
            ToolchainRequest request, Processes processes, List<Path> memories, Consumer<String> rejected)
            throws IOException {
        Optional<Toolchain> remembered = memory(request, memories).recall().map(ToolchainCodec::decode);
        return remembered.isPresent() ? remembered.get() : findAnew(request, processes, memories, rejected);
    }

    /** Like {@link #find}, but tests the toolchain whatever is remembered. */
    public static Toolchain findAnew(
            ToolchainRequest request, Processes processes, List<Path> memories, Consumer<String> rejected)
            throws IOException {
        Discovery discovery = new Discovery(request, processes);
        Toolchain toolchain = discovery.search();
        discovery.tried.forEach(rejected);
        memory(request, memories).keep(ToolchainCodec.encode(toolchain), discovery.disk.looks());
        return toolchain;
    }

    private static Memory memory(ToolchainRequest request, List<Path> memories) {
        return new Memory(memories, "toolchain-" + request.key());
    }

    private Toolchain search() throws IOException {
        for (Place place : new Places(request, disk, processes).inOrder()) {
            List<Path> roots = place.roots().get();
            if (roots.isEmpty()) {
                boolean exists = Files.exists(place.written());
                reject(
                        place,
                        place.written(),
                        exists ? "it leads to no include/hip/hip_runtime.h" : "it does not exist");
            }
            for (Path root : roots) {
                Optional<Toolchain> found = visited.add(root) ? examine(place, root) : Optional.empty();
                if (found.isPresent()) {
                    return found.get();
                }
            }
            if (place.named()) {
                throw new BuildException(report(place.origin() + " names " + place.written()
                        + ", which is not a usable ROCm install. Correct it, or unset it to have one found."));
            }
        }
        throw new MissingToolchainException(report("No usable ROCm toolchain was found."));
    }

    private Optional<Toolchain> examine(Place place, Path root) throws IOException {
        Install install = new Install(root, request, disk);
        List<Install.Compiler> compilers = install.compilers();
        if (compilers.isEmpty()) {
            reject(place, root, "it has no amdclang++ or clang++ in bin, llvm/bin or lib/llvm/bin");
        }
        Set<Path> probed = new HashSet<>();
        for (Install.Compiler compiler : compilers) {
            try {
                if (probed.add(Disk.real(compiler.path()))) {
                    return Optional.of(new Probe(request, disk, processes, install, compiler).run(place.origin()));
                }
            } catch (Unusable e) {
                reject(place, compiler.path(), String.valueOf(e.getMessage()));
                if (e.isNamed()) {
                    throw new BuildException(report("A toolchain parameter is wrong. Correct it, or remove it."), e);
                }
            }
        }
        return Optional.empty();
    }

    private void reject(Place place, Path what, String reason) {
        tried.add(what + " (from " + place.origin() + "): " + reason.replace("\n", "\n      "));
    }

    private String report(String headline) {
        return headline + " Tried:\n  - " + String.join("\n  - ", tried) + "\n" + HOW_TO_INSTALL;
    }
}
