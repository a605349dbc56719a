package dev.rocmbitcode.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.bundle.CMakePackage;
import dev.rocmbitcode.bundle.Component;
import dev.rocmbitcode.bundle.Destinations;
import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.io.Sha256;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of an install tree, by component. {@code stage} copies them to a prefix, and {@code package} into jars. */
public final class InstallTree {
    private final Pipeline pipeline;
    private final Context context;
    private final String name;
    private final Destinations destinations;
    private final Map<Component, SortedMap<String, Path>> files = new EnumMap<>(Component.class);

    /**
     * Plans the CMake package too.
     *
     * @param extras the files that no stage writes, each by its name within its component's folder
     */
    public InstallTree(
            Pipeline pipeline,
            String name,
            String version,
            Destinations destinations,
            Map<Component, Map<String, Path>> extras) {
        this.pipeline = pipeline;
        this.context = pipeline.context();
        this.name = name;
        this.destinations = destinations;
        for (Publish library : pipeline.published()) {
            add(Component.LIB, destinations.bitcode(), library.variant().fileName(), library.file());
            if (library.library().scrub().keepText()) {
                add(
                        Component.DBG,
                        destinations.bitcode(),
                        library.variant().stem() + ".ll",
                        library.source().text());
            }
        }
        Map<String, String> hostFiles = new TreeMap<>();
        for (HostLibrary host : pipeline.hostLibraries()) {
            String file = String.valueOf(host.file().getFileName());
            hostFiles.put(host.library().name(), file);
            add(Component.LIB, destinations.hostLibrary(), file, host.file());
        }
        pipeline.headerNames()
                .forEach(header -> add(
                        Component.DEV,
                        destinations.headers(),
                        header,
                        context.layout().include().resolve(header)));
        planCMakePackage(version, hostFiles);
        Map<Component, String> folders = Map.of(
                Component.DOC, "share/doc/" + name, Component.RUN, "bin", Component.TEST, "share/" + name + "/test");
        extras.forEach((component, found) ->
                found.forEach((file, source) -> add(component, requireNonNull(folders.get(component)), file, source)));
    }

    private void planCMakePackage(String version, Map<String, String> hostFiles) {
        List<String> settings = List.of(name, version, destinations.toString(), hostFiles.toString());
        Path folder = context.roots()
                .output()
                .resolve("obj/.cmake/" + Sha256.of(settings).substring(0, 12));
        Path config = folder.resolve(name + "Config.cmake");
        Path check = folder.resolve(name + "ConfigVersion.cmake");
        Path manifest = context.layout().manifest();
        Action action = Action.named("write " + config.getFileName())
                .reads(manifest)
                .writes(config)
                .writes(check)
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET)
                .does(job -> {
                    CMakePackage text = new CMakePackage(
                            name, version, Json.read(manifest, Manifest.class), destinations, hostFiles);
                    Files.writeString(job.output(config), text.config());
                    Files.writeString(job.output(check), text.versionCheck());
                });
        for (Path file : pipeline.graph().add("cmake " + folder.getFileName(), List.of(action))) {
            add(Component.DEV, CMakePackage.folder(name), String.valueOf(file.getFileName()), file);
        }
    }

    private void add(Component component, String folder, String file, Path source) {
        files.computeIfAbsent(component, key -> new TreeMap<>()).put(Destinations.join(folder, file), source);
    }

    /** Where each of a component's files comes from, by its path below the prefix. */
    SortedMap<String, Path> files(Component component) {
        return files.getOrDefault(component, new TreeMap<>());
    }

    /** The files that some components are copied from. */
    public List<Path> originals(Collection<Component> components) {
        return components.stream()
                .flatMap(component -> files(component).values().stream())
                .toList();
    }

    /** Plans the copies into a prefix, and gives the files to make. */
    public List<Path> stage(Path prefix, Collection<Component> components) {
        List<Path> staged = new ArrayList<>();
        for (Component component : components) {
            List<Action> copies = new ArrayList<>();
            files(component)
                    .forEach(
                            (file, source) -> copies.add(Action.copy("install " + file, source, prefix.resolve(file))));
            // A scope of its own: staging elsewhere, or another component, must not take this one away.
            staged.addAll(pipeline.graph()
                    .add("stage " + component + " " + context.roots().name(prefix), copies));
        }
        return staged;
    }
}
