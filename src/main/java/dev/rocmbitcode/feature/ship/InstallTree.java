package dev.rocmbitcode.feature.ship;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LoadableFile;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.host.HostLibrary;
import dev.rocmbitcode.pipeline.host.OffloadArchive;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of an install tree, by component. {@code stage} copies them to a prefix, and {@code package} into jars. */
public final class InstallTree {

    private final Context context;

    private final Scope cmakePackage;
    private final Scope archives;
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

        for (PublishedFile library : pipeline.published()) {
            add(Component.LIB, destinations.bitcode(), library.variant().fileName(), library.file());
            library.text()
                    .ifPresent(text -> add(
                            Component.DBG,
                            destinations.bitcode(),
                            library.variant().stem() + ".ll",
                            text));
        }
        for (HostLibrary host : pipeline.hostLibraries()) {
            add(Component.LIB, destinations.hostLibrary(), host.file());
        }
        for (LoadableFile loadable : pipeline.codeObjects()) {
            add(Component.LIB, destinations.bitcode(), loadable.file());
        }
        pipeline.formats().forEach(file -> add(Component.LIB, destinations.bitcode(), file));
        List<Archive> all = pipeline.libraries().stream()
                .map(library -> Archive.of(pipeline, library))
                .toList();
        List<Archive> made = all.stream().filter(Archive::isMade).toList();
        archives = new Scope("archives", made.stream().map(Archive::action).toList());
        made.forEach(archive -> add(Component.LIB, destinations.bitcode(), archive.file()));
        pipeline.headerNames()
                .forEach(header -> add(
                        Component.DEV,
                        destinations.headers(),
                        header,
                        context.layout().include().resolve(header)));
        cmakePackage = planCMakePackage(new CMakePackage(pipeline, name, destinations, all), version);
        for (Path file : cmakePackage.outputs()) {
            add(Component.DEV, destinations.cmake(), file);
        }
        Map<Component, String> folders = Map.of(
                Component.DOC,
                "share/doc/" + name,
                Component.RUN,
                "bin",
                Component.PYTHON,
                "share/" + name + "/python",
                Component.TEST,
                "share/" + name + "/test");
        extras.forEach((component, found) ->
                found.forEach((file, source) -> add(component, requireNonNull(folders.get(component)), file, source)));
    }

    /**
     * Plans the CMake package. Each set of destinations gets its own folder, since one build may stage with several.
     */
    private Scope planCMakePackage(CMakePackage cmake, String version) {
        List<String> settings =
                List.of(cmake.name(), version, cmake.destinations().toString());
        Path folder = context.roots()
                .output()
                .resolve("obj/.cmake/" + Sha256.of(settings).substring(0, 12));
        SortedMap<String, String> texts = new TreeMap<>();
        texts.put(cmake.name() + "Config.cmake", cmake.config());
        texts.put(cmake.name() + "ConfigVersion.cmake", new CMakeVersion(version).text());
        cmake.archives().forEach(archive -> texts.put(archive.guardName(), archive.guard()));
        List<Action> actions = new ArrayList<>();
        texts.forEach((file, text) -> actions.add(Action.write("write " + file, text, folder.resolve(file))));
        return new Scope("cmake " + folder.getFileName(), actions);
    }

    /** The scopes of the actions that write the tree's own files. */
    List<Scope> scopes() {
        return List.of(cmakePackage, archives);
    }

    /** Says that the lib component has no offload archives, and why, if that is so. */
    public Optional<String> withoutArchives() {
        return OffloadArchive.obstacle(context.toolchain())
                .map(program -> "There is no offload archive for programs to link, as that needs " + program);
    }

    /** A file that only RocmBitcode.cmake reads. */
    public static GraphExtension listTemplates(Pipeline pipeline, List<String> programs) {
        Path file = pipeline.context().roots().output().resolve("obj/.cmake/templates.cmake");
        return () -> List.of(new Scope(
                "templates",
                List.of(Action.write("list the templates", CMakePackage.templates(pipeline, programs), file))));
    }

    /** The copies of the CMake package alone, as part of what {@link #stage} would write for the dev component. */
    public GraphExtension stageCMakePackage(Path prefix) {
        List<Path> copies = new ArrayList<>();
        files(Component.DEV).forEach((file, source) -> {
            if (cmakePackage.outputs().contains(source)) {
                copies.add(prefix.resolve(file));
            }
        });
        return stage(prefix, List.of(Component.DEV)).wanting(copies);
    }

    /** Adds a file under the name that it has. */
    private void add(Component component, String folder, Path source) {
        add(component, folder, String.valueOf(source.getFileName()), source);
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
        List<Scope> scopes = new ArrayList<>(scopes());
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
        return new GraphExtension.Some(scopes, staged);
    }
}
