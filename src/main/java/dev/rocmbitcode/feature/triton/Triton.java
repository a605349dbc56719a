package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.util.Optional;
import java.util.Set;

/** Facts about Triton's back end for AMD GPUs, from {@code third_party/amd/backend/compiler.py} of Triton 3.6. */
public final class Triton {
    /** Triton builds on LLVM's main branch, so its 22 is older than the release 22.1. */
    public static final String LLVM_VERSION = "22.0.0git";

    public static final String VERSION = "3.6";

    /** The control constants that Triton defines in each kernel. */
    private static final Set<String> SUPPLIED = Set.of(
            "__oclc_ISA_version",
            "__oclc_ABI_version",
            "__oclc_wavefrontsize64",
            "__oclc_finite_only_opt",
            "__oclc_correctly_rounded_sqrt32",
            "__oclc_unsafe_math_opt");

    private Triton() {}

    /** Whether Triton defines a symbol that a library leaves undefined. */
    public static boolean supplies(String symbol) {
        return SUPPLIED.contains(symbol);
    }

    /** The code object version of a Triton with some major version of LLVM. It was 4 until October 2024. */
    public static CodeObjectVersion codeObjectVersion(int llvmMajor) {
        return llvmMajor < 20 ? CodeObjectVersion.V4 : CodeObjectVersion.V5;
    }

    /** Why a file's waves do not suit Triton, which always uses the GPU's default size. */
    public static Optional<String> waveMismatch(Variant variant, int waveSize) {
        int theirs = variant.target().defaultWaveSize();
        return waveSize == theirs
                ? Optional.empty()
                : Optional.of(variant.fileName() + " has waves of " + waveSize + " lanes, and Triton's kernels for "
                        + variant.target().processor() + " have " + theirs + ". Build it without -mwavefrontsize64.");
    }

    /** Why the bindings cannot use a file. */
    static Optional<String> objection(PublishedFile file) {
        Variant variant = file.variant();
        if (variant.target().isGeneric()) {
            return Optional.of(
                    variant.fileName()
                            + " is for a generic target, which needs code object version 6, and Triton uses 5. Name a specific processor in <gpuTargets>.");
        }
        if (!variant.version().serves(CodeObjectVersion.V5)) {
            return Optional.of(variant.fileName() + " has code object version " + variant.version()
                    + ", and Triton uses 5. Add 5 or none to <codeObjectVersions>.");
        }
        return waveMismatch(variant, file.library().options().waveSize(variant.target()));
    }
}
