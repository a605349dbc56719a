package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.util.List;

/**
 * One finished file of a library.
 *
 * @param name the alias, or else the processor
 * @param target what it is built for
 * @param targetIds the full IDs that were asked for, and that it must serve
 */
public record Variant(
        String name, GpuTarget target, List<GpuTarget> targetIds, CodeObjectVersion version, String fileName) {

    public Variant {
        FileNames.requireSimple("fileName", fileName);
        if (target.isGeneric() && !version.serves(CodeObjectVersion.V6)) {
            throw new BuildException("The generic target " + target + " needs code object version 6, not " + version
                    + ". Set <codeObjectVersions> to 6 or none, or name a specific processor.");
        }
        if (target.isAny() && version != CodeObjectVersion.NONE) {
            throw new BuildException(
                    "The target amdgcn leaves the code object version to the consumer, and cannot have version "
                            + version + ". Set <codeObjectVersions> to none, or name a processor.");
        }
        targetIds = List.copyOf(targetIds);
    }

    public Platform platform() {
        return Platform.of(target, version);
    }

    /** The code object version to give a tool: the variant's own, or its platform's if the variant has none. */
    public int toolVersion() {
        return version.number().orElse(platform().abi());
    }

    /** A word that tells a library's variants apart, such as {@code cdna3_xnack-on_co5}. */
    public static String label(String name, GpuTarget target, CodeObjectVersion version) {
        return name + target.fileSuffix() + (version == CodeObjectVersion.NONE ? "" : "_co" + version);
    }

    /** The file's name without its extension. */
    public String stem() {
        return fileName.endsWith(".bc") ? fileName.substring(0, fileName.length() - 3) : fileName;
    }

    @Override
    public String toString() {
        String label = name.equals(target.processor()) ? target.toString() : name + "=" + target;
        return version == CodeObjectVersion.NONE ? label : label + " v" + version;
    }
}
