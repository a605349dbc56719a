package dev.rocmbitcode.model.library;

import org.jspecify.annotations.Nullable;

/**
 * A GPU target and an ABI: code object version 4, or 5 and later. Variants with the same platform share all work up to
 * optimization.
 *
 * @param abi the code object version that clang is given
 */
public record Platform(GpuTarget target, int abi) {

    /** Versions 5, 6 and none lay out kernel arguments alike, so they share the lowest one that the target allows. */
    static Platform of(GpuTarget target, CodeObjectVersion version) {
        if (target.isGeneric()) {
            return new Platform(target, 6);
        }
        return new Platform(target, version == CodeObjectVersion.V4 ? 4 : 5);
    }

    public String folderName() {
        return target.processor() + target.fileSuffix() + (abi == 4 ? "_co4" : "");
    }

    // Written by hand for start-up speed, as in GpuTarget.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Platform that && target.equals(that.target) && abi == that.abi;
    }

    @Override
    public int hashCode() {
        return 31 * target.hashCode() + abi;
    }

    @Override
    public String toString() {
        return abi == 4 ? target + " v4" : target.toString();
    }
}
