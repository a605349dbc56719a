package dev.rocmbitcode.build;

import dev.rocmbitcode.config.Notices;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Discovered;
import dev.rocmbitcode.toolchain.Discovery;
import dev.rocmbitcode.toolchain.LocalGpus;
import dev.rocmbitcode.toolchain.TargetFeatures;
import dev.rocmbitcode.toolchain.Toolchain;
import dev.rocmbitcode.toolchain.ToolchainRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * This machine, as the parameters let a goal use it.
 *
 * @param cache the cache folder, unless the cache is off
 * @param discoveryCaches where the outcome of discovery may be kept, best first
 * @param discoveryLock shared by the modules of one run
 */
public record BuildEnvironment(
        Notices notices,
        ToolchainRequest request,
        Processes processes,
        int jobs,
        Optional<Path> cache,
        List<Path> discoveryCaches,
        Object discoveryLock) {

    /** Modules take turns, so that the first one probes and the others find its answer. */
    public Toolchain toolchain() throws IOException {
        synchronized (discoveryLock) {
            Discovered discovered = Discovery.find(request, processes, discoveryCaches);
            discovered.passedOver().forEach(reason -> notices.debug("Passed over " + reason));
            warnOfSurprises(discovered);
            return discovered.toolchain();
        }
    }

    /** Searches and tests again, whatever is remembered. */
    public Discovered discoverAnew() throws IOException {
        Discovered discovered = Discovery.findAnew(request, processes, discoveryCaches);
        warnOfSurprises(discovered);
        return discovered;
    }

    private void warnOfSurprises(Discovered discovered) {
        if (!discovered.surprises().isEmpty()) {
            notices.warnOnce("Using " + discovered.toolchain() + ", after passing over:\n  - "
                    + String.join("\n  - ", discovered.surprises())
                    + "\nMend that and run 'mvn rocm-bitcode:toolchain', or keep this toolchain with -Drocm.path="
                    + discovered.toolchain().root() + ".");
        }
    }

    /** Fails for a target ID with a feature that its processor lacks. A compile would not, since it may drop them. */
    void requireFeatures(Toolchain toolchain, List<Variant> variants) throws IOException {
        TargetFeatures features = new TargetFeatures(toolchain, request, processes, discoveryCaches);
        Set<GpuTarget> ids = new LinkedHashSet<>();
        variants.forEach(variant -> ids.addAll(variant.targetIds()));
        for (GpuTarget id : ids) {
            for (String setting : id.features()) {
                if (!features.has(id.processor(), setting)) {
                    throw new BuildException("'" + id + "' is not a GPU target: " + id.processor()
                            + " lacks the feature " + setting.substring(0, setting.length() - 1) + ", or cannot"
                            + " switch it, according to LLVM " + toolchain.llvmVersion() + ". Remove ':" + setting
                            + "' from it in <gpuTargets>.");
                }
            }
        }
    }

    public List<String> localGpus(Toolchain toolchain) {
        return LocalGpus.find(toolchain, request, processes, discoveryCaches);
    }
}
