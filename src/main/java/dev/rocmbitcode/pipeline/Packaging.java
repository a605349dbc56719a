package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Component;
import dev.rocmbitcode.bundle.Jars;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.library.Variant;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Plans the jars that a module publishes. */
public record Packaging(Pipeline pipeline) {
    private static final String SCOPE = "package";

    /** All variants of all libraries, with their parts, the public headers, the host libraries and the manifest. */
    public void bundle(Path jar) {
        Layout layout = pipeline.context().layout();
        List<Path> files = new ArrayList<>(List.of(layout.manifest()));
        pipeline.published().forEach(library -> files.addAll(List.of(library.file(), library.part())));
        pipeline.headerNames().forEach(header -> files.add(layout.include().resolve(header)));
        pipeline.hostLibraries().forEach(host -> files.add(host.file()));
        SortedMap<String, Path> entries = new TreeMap<>();
        files.forEach(file -> entries.put(Roots.below(layout.roots().output(), file), file));
        plan(jar, entries);
    }

    /** A component as it would be staged. Tells whether it has any content, without which no jar is planned. */
    public boolean component(Path jar, InstallTree tree, Component component) {
        SortedMap<String, Path> entries = tree.files(component);
        if (!entries.isEmpty()) {
            plan(jar, entries);
        }
        return !entries.isEmpty();
    }

    /** Each finished file, by a classifier that tells it from the others. */
    public SortedMap<String, Path> variants() {
        boolean several = pipeline.published().stream()
                        .map(file -> file.library().name())
                        .distinct()
                        .count()
                > 1;
        SortedMap<String, Path> files = new TreeMap<>();
        for (Publish file : pipeline.published()) {
            Variant variant = file.variant();
            String label = Variant.label(variant.name(), variant.target(), variant.version());
            files.put(several ? file.library().name() + "_" + label : label, file.file());
        }
        return files;
    }

    private void plan(Path jar, SortedMap<String, Path> entries) {
        Optional<Instant> time = pipeline.context().timestamp();
        Action action = Action.named("package " + jar.getFileName())
                .reads(entries.values())
                .writes(jar)
                .dependsOn(entries.keySet())
                .dependsOn(time.stream().toList())
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED)
                .does(job -> Jars.write(job.output(jar), entries, time));
        pipeline.graph().add(SCOPE, List.of(action));
    }
}
