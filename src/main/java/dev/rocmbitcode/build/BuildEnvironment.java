package dev.rocmbitcode.build;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.engine.cache.LocalStore;
import dev.rocmbitcode.llvm.toolchain.CompilerHints;
import dev.rocmbitcode.llvm.toolchain.Discovered;
import dev.rocmbitcode.llvm.toolchain.Discovery;
import dev.rocmbitcode.llvm.toolchain.LocalGpus;
import dev.rocmbitcode.llvm.toolchain.TargetFeatures;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.llvm.toolchain.ToolchainRequest;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a goal may use on this machine: its toolchain, processes and cache folders.
 *
 * @param cache the cache folder, unless the cache is off
 * @param discoveryCaches where the result of toolchain discovery may be cached, in order of preference
 * @param discoveryLock shared by the modules of one run
 */
public record BuildEnvironment(
        Notices notices,
        ToolchainRequest request,
        ToolchainSupply supply,
        Processes processes,
        int jobs,
        Optional<Path> cache,
        List<Path> discoveryCaches,
        Object discoveryLock) {

    /** Finds the toolchain. Modules take turns, so that only the first runs the probes and the rest use its result. */
    public Toolchain toolchain() throws IOException {
        synchronized (discoveryLock) {
            Discovered discovered =
                    supply.find(request, each -> Discovery.find(each, processes, discoveryCaches), notices);
            discovered.passedOver().forEach(reason -> notices.debug("Passed over " + reason));
            warnOfSurprises(discovered);
            return discovered.toolchain();
        }
    }

    /**
     * The time to count as the build's start if its toolchain lies in the cache, so that unpacking does not look like an edit during the build. The
     * cache's folders are made now for the same reason. No input may have been read yet.
     */
    Optional<Instant> startAfterUnpacking(Toolchain toolchain) throws IOException {
        if (!supply.store().holds(toolchain.path(Tool.CLANG))) {
            return Optional.empty();
        }
        // Where that fails, the cache says so when it is used.
        cache.ifPresent(folder -> List.of(folder.resolve(LocalStore.FOLDER), discoveryCaches.get(0))
                .forEach(each -> each.toFile().mkdirs()));
        return Optional.of(Instant.now());
    }

    /** Searches for the toolchain and probes it again, ignoring any cached result. */
    public Discovered discoverAnew() throws IOException {
        Discovered discovered =
                supply.find(request, each -> Discovery.findAnew(each, processes, discoveryCaches), notices);
        warnOfSurprises(discovered);
        return discovered;
    }

    /**
     * Tells whether a failed build is worth repeating with another toolchain. Discovery leaves it to the first compile to
     * show that the built-in headers are sound. If that fails in them, each candidate is tested in full, which throws
     * where none passes.
     */
    boolean findsBetterThan(Toolchain used, BuildException failure) throws IOException {
        synchronized (discoveryLock) {
            return CompilerHints.blameBuiltInHeaders(String.valueOf(failure.getMessage()))
                    && !discoverAnew().toolchain().equals(used);
        }
    }

    private void warnOfSurprises(Discovered discovered) {
        if (!discovered.surprises().isEmpty()) {
            notices.warnOnce("Using " + discovered.toolchain() + ", after passing over:\n  - "
                    + String.join("\n  - ", discovered.surprises())
                    + "\nCorrect that and run 'mvn rocm-bitcode:toolchain', or keep this toolchain with -Drocm.path="
                    + discovered.toolchain().root() + ".");
        }
    }

    /**
     * Fails for a target ID with a feature that its processor lacks. Compiling would not show the mistake, because the
     * features may be dropped from the ID before clang sees it.
     */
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
