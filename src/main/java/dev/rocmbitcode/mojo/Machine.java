package dev.rocmbitcode.mojo;

import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.toolchain.Discovery;
import dev.rocmbitcode.toolchain.LocalGpus;
import dev.rocmbitcode.toolchain.Toolchain;
import dev.rocmbitcode.toolchain.ToolchainRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * This machine, as the parameters let a goal use it.
 *
 * @param cache the cache folder, unless the cache is off
 * @param memories where the outcome of discovery may be kept, best first
 */
record Machine(
        MavenModule module,
        ToolchainRequest request,
        Processes processes,
        int jobs,
        Optional<Path> cache,
        List<Path> memories) {

    /** Modules take turns, so that the first one probes and the others find its answer. */
    Toolchain toolchain() throws IOException {
        Object turn = module.shared("discovery", Object::new);
        synchronized (turn) {
            return Discovery.find(
                    request, processes, memories, rejected -> module.log().debug("Passed over " + rejected));
        }
    }

    Toolchain freshToolchain(Consumer<String> passedOver) throws IOException {
        return Discovery.findAnew(request, processes, memories, passedOver);
    }

    List<String> localGpus(Toolchain toolchain) {
        return LocalGpus.find(toolchain, request, processes, memories);
    }
}
