package dev.rocmbitcode.ship;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.context.Context;
import dev.rocmbitcode.context.PublishedFile;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.plan.GraphExtension;
import dev.rocmbitcode.plan.HostLibrary;
import dev.rocmbitcode.plan.Pipeline;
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

    private final Context context;
    private final String name;
    private final Destinations destinations;
    private final Scope cmakePackage;
    private final Map<Component, SortedMap<String, Path>> files = new EnumMap<>(Component.class);

    /**
     * Lists the tree's files and plans its CMake package.
     *
     * @param extras the files that no stage writes, each by its name within its component's folder
     */
    public InstallTree(
            Pipeline pipeline,
            String name,
            String version,
            Destinations destinations,
            Map<Component, Map<String, Path>> extras) {

        this.context = pipeline.context();
        this.name = name;
        this.destinations = destinations;
        for (PublishedFile library : pipeline.published()) {
            add(Component.LIB, destinations.bitcode(), library.variant().fileName(), library.file());
            library.text()
                    .ifPresent(text -> add(
                            Component.DBG,
                            destinations.bitcode(),
                            library.variant().stem() + ".ll",
                            text));
        }
        SortedMap<String, String> hostFiles = new TreeMap<>();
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
        cmakePackage = planCMakePackage(version, hostFiles);
        for (Path file : cmakePackage.outputs()) {
            add(Component.DEV, CMakePackage.folder(name), String.valueOf(file.getFileName()), file);
        }
        Map<Component, String> folders = Map.of(
                Component.DOC, "share/doc/" + name, Component.RUN, "bin", Component.TEST, "share/" + name + "/test");
        extras.forEach((component, found) ->
                found.forEach((file, source) -> add(component, requireNonNull(folders.get(component)), file, source)));
    }

    /**
     * Plans the CMake package. Each set of destinations gets its own folder, since one build may stage with several.
     */
    private Scope planCMakePackage(String version, SortedMap<String, String> hostFiles) {
        List<String> settings = List.of(name, version, destinations.toString(), hostFiles.toString());
        Path folder = context.roots()
                .output()
                .resolve("obj/.cmake/" + Sha256.of(settings).substring(0, 12));
        Path config = folder.resolve(name + "Config.cmake");
        Task task = new WriteCMakePackage(
                name,
                version,
                destinations,
                hostFiles,
                context.layout().manifest(),
                config,
                folder.resolve(name + "ConfigVersion.cmake"));
        Action action = Action.of("write " + config.getFileName(), task).is(Action.Trait.UNCACHED, Action.Trait.QUIET);
        return new Scope("cmake " + folder.getFileName(), List.of(action));
    }

    /** The scope of the action that writes the CMake package's files. */
    Scope cmakePackage() {
        return cmakePackage;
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

    /** The copies of some components into a prefix. */
    public GraphExtension stage(Path prefix, Collection<Component> components) {
        List<Scope> scopes = new ArrayList<>(List.of(cmakePackage));
        List<Path> staged = new ArrayList<>();
        for (Component component : components) {
            List<Action> copies = new ArrayList<>();
            files(component)
                    .forEach(
                            (file, source) -> copies.add(Action.copy("install " + file, source, prefix.resolve(file))));
            // Each component and prefix has its own scope, so that staging another one does not delete these files.
            Scope scope = new Scope("stage " + component + " " + context.roots().name(prefix), copies);
            scopes.add(scope);
            staged.addAll(scope.outputs());
        }
        GraphExtension all = () -> scopes;
        return all.wanting(staged);
    }
}
