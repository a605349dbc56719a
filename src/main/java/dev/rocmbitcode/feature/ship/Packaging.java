package dev.rocmbitcode.feature.ship;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.Layout;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.stage.AssemblePart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Plans the jars that a module publishes. */
public final class Packaging implements GraphExtension {
    private final Pipeline pipeline;
    private final InstallTree tree;
    private final List<Action> parts = new ArrayList<>();
    private final List<Action> jars = new ArrayList<>();

    public Packaging(Pipeline pipeline, InstallTree tree) {
        this.pipeline = pipeline;
        this.tree = tree;
    }

    @Override
    public List<Scope> scopes() {
        return Stream.concat(
                        tree.scopes().stream(), Stream.of(new Scope("packed parts", parts), new Scope("package", jars)))
                .toList();
    }

    @Override
    public List<Path> wanted() {
        return jars.stream().map(jar -> jar.outputs().get(0)).toList();
    }

    /**
     * Plans the bundle jar: all variants of all libraries, their parts, the public headers, the host libraries, the
     * manifest, and the layouts of the structures if those are known.
     */
    public void bundle(Path jar, Optional<Path> layouts) {
        Layout layout = pipeline.context().layout();
        List<Path> files = new ArrayList<>(List.of(layout.manifest()));
        layouts.ifPresent(files::add);
        pipeline.published().forEach(library -> files.add(library.file()));
        pipeline.headerNames().forEach(header -> files.add(layout.include().resolve(header)));
        pipeline.hostLibraries().forEach(host -> files.add(host.file()));
        SortedMap<String, Path> entries = new TreeMap<>();
        files.forEach(file -> entries.put(Roots.below(layout.roots().output(), file), file));
        // The jar has files of its own, so that it stays valid when a build has no need of the parts.
        pipeline.published().stream().map(PublishedFile::part).distinct().forEach(part -> {
            Path packed = part.resolveSibling("packed.bc");
            parts.add(AssemblePart.action(pipeline.context().tools(), part, packed));
            entries.put(Roots.below(layout.roots().output(), part), packed);
        });
        plan(jar, entries);
    }

    /** Plans a jar of a component, laid out as it would be staged. Returns false and plans none if it has no files. */
    public boolean component(Path jar, Component component) {
        SortedMap<String, Path> entries = tree.files(component);
        if (!entries.isEmpty()) {
            plan(jar, entries);
        }
        return !entries.isEmpty();
    }

    /** Each finished file, by a classifier that tells it from the others. */
    public SortedMap<String, Path> variants() {
        boolean several = pipeline.libraries().size() > 1;
        SortedMap<String, Path> files = new TreeMap<>();
        for (PublishedFile file : pipeline.published()) {
            Variant variant = file.variant();
            String label = Variant.label(variant.name(), variant.target(), variant.version());
            files.put(several ? file.library().name() + "_" + label : label, file.file());
        }
        return files;
    }

    private void plan(Path jar, SortedMap<String, Path> entries) {
        jars.add(Action.of(
                        "package " + jar.getFileName(),
                        new WriteJar(entries, pipeline.context().timestamp(), jar))
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED));
    }
}
