package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Processors;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.util.Comparator;
import java.util.List;

/**
 * The GPUs that the tests use, and which files of a library stand for each.
 *
 * @param named the value of {@code testTargets}; empty for the GPUs that each library is built for
 */
public record TestTargets(List<GpuTarget> named) {
    public static final TestTargets AS_BUILT = new TestTargets(List.of());

    /** One GPU for each wave size. */
    private static final List<GpuTarget> FOR_ANY = List.of(GpuTarget.parse("gfx90a"), GpuTarget.parse("gfx1030"));

    public TestTargets {
        if (named.stream().anyMatch(GpuTarget::isAny)) {
            throw new BuildException(
                    "<testTargets> has amdgcn, which no test can run on. Name processors, such as gfx90a and gfx1030.");
        }
    }

    /** The full target IDs to test some files on. */
    public List<GpuTarget> ids(List<PublishedFile> files) {
        return !named.isEmpty()
                ? named
                : files.stream()
                        .flatMap(file -> (file.variant().target().isAny()
                                        ? FOR_ANY
                                        : file.variant().targetIds())
                                .stream())
                        .distinct()
                        .toList();
    }

    /** The files that may be linked into code for a GPU. For a GPU that the user has named, each library has some. */
    public List<PublishedFile> files(List<PublishedFile> all, GpuTarget id) {
        return all.stream()
                .filter(file -> file.variant().target().serves(id)
                        || (!named.isEmpty()
                                && nearest(file.library(), id)
                                        .equals(file.variant().target())))
                .toList();
    }

    /** The target of a library that is most like a GPU. */
    private static GpuTarget nearest(Library library, GpuTarget id) {
        return library.variants().stream()
                .map(Variant::target)
                .min(Comparator.comparing((GpuTarget built) -> !built.serves(id))
                        .thenComparing(built -> !runsOn(built, id))
                        .thenComparing(built -> library.options().waveSize(built) != id.defaultWaveSize()))
                .orElseThrow();
    }

    private static boolean runsOn(GpuTarget built, GpuTarget id) {
        return built.serves(id)
                || Processors.FAMILIES.stream()
                        .anyMatch(family -> family.generic().equals(built.processor())
                                && family.members().contains(id.processor()));
    }

    /** A warning for each library that is tested on a GPU with a file that names another. */
    public List<String> warnings(List<Library> libraries) {
        return libraries.stream()
                .filter(library -> !library.edits().attributes().contains("target-cpu"))
                .flatMap(library -> named.stream()
                        .filter(id -> !runsOn(nearest(library, id), id))
                        .map(id -> library.name() + " is tested on " + id + " with its file for " + nearest(library, id)
                                + ", which still names that target." + " A real " + id
                                + " may get the other GPU's instructions. Build for " + id
                                + " or amdgcn, or strip target-cpu and target-features."))
                .toList();
    }
}
