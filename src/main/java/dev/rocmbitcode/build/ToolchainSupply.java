package dev.rocmbitcode.build;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.llvm.toolchain.Discovered;
import dev.rocmbitcode.llvm.toolchain.MissingToolchainException;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.llvm.toolchain.ToolchainRequest;
import dev.rocmbitcode.llvm.toolchain.packed.ArtifactSource;
import dev.rocmbitcode.llvm.toolchain.packed.EmbeddedLlvm;
import dev.rocmbitcode.llvm.toolchain.packed.HostSystem;
import dev.rocmbitcode.llvm.toolchain.packed.ToolchainArchive;
import dev.rocmbitcode.llvm.toolchain.packed.ToolchainStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Chooses between a toolchain on this machine and one that Maven fetches.
 *
 * @param artifact the value of {@code toolchainArtifact}
 * @param mayFallBack whether a machine that has no toolchain gets the embedded LLVM
 */
public record ToolchainSupply(
        Optional<String> artifact, boolean mayFallBack, ArtifactSource source, ToolchainStore store) {
    /** Searches this machine. */
    interface Search {
        Discovered find(ToolchainRequest request) throws IOException;
    }

    Discovered find(ToolchainRequest request, Search search, Notices notices) throws IOException {
        if (artifact.isEmpty()) {
            return findOrFallBack(request, search, notices);
        }
        try {
            if (!artifact.get().equalsIgnoreCase("embedded")) {
                return new Discovered(
                        packed(artifact.get().replaceAll("\\s", ""), request, notices), List.of(), List.of());
            }
            if (request.namesCompiler()) {
                throw new BuildException(
                        "toolchainArtifact asks for the embedded LLVM, and llvmPath or clang names another. Unset one of them.");
            }
            return search.find(request.withEmbedded(embedded(notices, "as toolchainArtifact asks")));
        } catch (MissingToolchainException e) {
            // A toolchain that is named must be there, whatever ifToolchainMissing says.
            throw new BuildException(String.valueOf(e.getMessage()), e);
        }
    }

    private Discovered findOrFallBack(ToolchainRequest request, Search search, Notices notices) throws IOException {
        try {
            return search.find(request);
        } catch (MissingToolchainException none) {
            if (request.needsHip() || !mayFallBack || !request.rocm().text().isEmpty()) {
                throw none;
            }
            notices.debug(String.valueOf(none.getMessage()));
            try {
                return search.find(
                        request.withEmbedded(embedded(notices, "as this machine has no toolchain that would do")));
            } catch (BuildException failure) {
                throw new BuildException(
                        failure.getMessage() + "\n\nThe embedded LLVM was tried for this reason: " + none.getMessage(),
                        failure);
            }
        }
    }

    private Path embedded(Notices notices, String reason) throws IOException {
        notices.infoOnce("Using the embedded LLVM, " + EmbeddedLlvm.COORDINATES + ", " + reason);
        return new EmbeddedLlvm(HostSystem.classifier(), source, store).obtain();
    }

    private Toolchain packed(String coordinates, ToolchainRequest request, Notices notices) throws IOException {
        if (!coordinates.matches("[^:]+:[^:]+:[^:]+")) {
            throw Values.invalid(
                    "toolchainArtifact",
                    coordinates,
                    "groupId:artifactId:version, or embedded." + Spelling.hint(coordinates, List.of("embedded")));
        }
        if (request.namesAnything()) {
            notices.warnOnce(
                    "toolchainArtifact is set, so rocmPath, llvmPath, deviceLibraryPath and the parameters that name a program have no effect."
                            + " To use them, unset it with -Drocm.toolchainArtifact=");
        }
        String system = HostSystem.classifier();
        Path jar;
        try {
            jar = source.resolve(coordinates, system);
        } catch (IOException e) {
            throw new BuildException(
                    "The toolchain " + coordinates + " cannot be had for " + system
                            + ". Run toolchain-package in that module on such a system, and install or deploy it. "
                            + e.getMessage(),
                    e);
        }
        Toolchain toolchain = new ToolchainArchive("the toolchain " + coordinates, jar).open(system, store);
        if (request.needsHip() && !toolchain.hasHip()) {
            throw new BuildException("The toolchain " + coordinates
                    + " has no HIP, which this module needs. Pack it on a machine with ROCm.");
        }
        if (!request.llvm().test().test(toolchain.llvmVersion())
                || !request.rocm().test().test(toolchain.rocmVersion())) {
            throw new BuildException(toolchain
                    + " is outside requireLlvm or requireRocm. Name another <toolchainArtifact>, or widen the range.");
        }
        return toolchain;
    }
}
