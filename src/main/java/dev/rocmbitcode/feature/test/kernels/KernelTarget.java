package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One way to build a test kernel: a full target ID, a code object version, and a file of each library.
 *
 * @param unmarked whether it takes files without a version, where the library also has one marked with this version
 */
public record KernelTarget(GpuTarget id, int version, List<PublishedFile> files, boolean unmarked) {

    /**
     * All the kernel targets needed to exercise each file of the tested libraries. Aliases count once, as they have the
     * same bytes.
     */
    public static List<KernelTarget> all(
            Toolchain toolchain, List<PublishedFile> published, TestTargets gpus, Predicate<Library> tested) {
        List<PublishedFile> own =
                published.stream().filter(file -> tested.test(file.library())).toList();

        List<KernelTarget> targets = new ArrayList<>();
        for (GpuTarget id : gpus.ids(own)) {
            List<PublishedFile> all = gpus.files(published, id);
            List<PublishedFile> its = gpus.files(own, id);
            for (int version : toolchain.codeObjectVersions()) {
                List<PublishedFile> marked = choose(its, id, version, false);
                if (!marked.isEmpty()) {
                    targets.add(new KernelTarget(id, version, choose(all, id, version, false), false));
                }
                if (!marked.equals(choose(its, id, version, true))) {
                    targets.add(new KernelTarget(id, version, choose(all, id, version, true), true));
                }
            }
        }
        return targets;
    }

    /** Of some files for an ID, the best of each library that has one for the version. */
    private static List<PublishedFile> choose(
            List<PublishedFile> published, GpuTarget id, int version, boolean unmarked) {
        Comparator<Variant> preference = Comparator.comparing(
                        (Variant variant) -> !variant.targetIds().contains(id))
                .thenComparing(variant -> variant.target().isAny())
                .thenComparing(variant -> (variant.version() == CodeObjectVersion.NONE) != unmarked);
        Map<String, PublishedFile> best = new LinkedHashMap<>();
        for (PublishedFile file : published) {
            if (serves(file.variant(), version)) {
                best.merge(
                        file.library().name(),
                        file,
                        (first, other) -> preference.compare(other.variant(), first.variant()) < 0 ? other : first);
            }
        }
        return List.copyOf(best.values());
    }

    /** Whether a kernel of some version may link a variant. */
    public static boolean serves(Variant variant, int version) {
        return variant.version().number().orElse(version) == version
                && version >= variant.platform().abi();
    }

    /**
     * The platform that the kernel is compiled for, which versions 5 and 6 share. It has the full target ID, as a
     * consumer's kernel does: after LLVM 23 the front end records xnack and sramecc in the module, and the back end
     * takes them from nowhere else.
     */
    public Platform platform() {
        return new Platform(id, files.get(0).variant().platform().abi());
    }

    public String folderName() {
        return id.processor() + id.fileSuffix() + "_co" + version + (unmarked ? "_none" : "");
    }

    @Override
    public String toString() {
        return id + " v" + version + (unmarked ? " (none)" : "");
    }
}
