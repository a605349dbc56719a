package dev.rocmbitcode.pipeline.plan;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.clang.pch.Precompiles;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LoadableFile;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Twin;
import dev.rocmbitcode.pipeline.context.Unit;
import dev.rocmbitcode.pipeline.formats.ExtraFormats;
import dev.rocmbitcode.pipeline.host.HostLibrary;
import dev.rocmbitcode.pipeline.host.HostSymbols;
import dev.rocmbitcode.pipeline.stage.AdaptToVersion;
import dev.rocmbitcode.pipeline.stage.AssemblePart;
import dev.rocmbitcode.pipeline.stage.Compile;
import dev.rocmbitcode.pipeline.stage.CompileCommands;
import dev.rocmbitcode.pipeline.stage.ImportPrebuilt;
import dev.rocmbitcode.pipeline.stage.Internalize;
import dev.rocmbitcode.pipeline.stage.Link;
import dev.rocmbitcode.pipeline.stage.LinkCodeObject;
import dev.rocmbitcode.pipeline.stage.Merge;
import dev.rocmbitcode.pipeline.stage.Optimize;
import dev.rocmbitcode.pipeline.stage.PublicHeaders;
import dev.rocmbitcode.pipeline.stage.Publish;
import dev.rocmbitcode.pipeline.stage.ReadExportHeader;
import dev.rocmbitcode.pipeline.stage.Rewrite;
import dev.rocmbitcode.pipeline.stage.Unpack;
import dev.rocmbitcode.pipeline.stage.WriteManifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Joins the stages into the one graph that builds all libraries of a module. */
public final class Pipeline {

    private final Context context;
    private final List<Library> libraries;
    private final boolean withParts;
    private final boolean maySplit;
    private final List<Action> bitcodeActions = new ArrayList<>();
    private final List<Action> hostActions = new ArrayList<>();
    private final HostSymbols hostSymbols;
    private final Graph graph;
    private final SourceFiles files;
    private final Map<Milestone, List<Path>> milestones = new EnumMap<>(Milestone.class);
    private final List<PublishedFile> published = new ArrayList<>();
    private final List<PublishedFile> unbuilt = new ArrayList<>();
    private final Map<Path, LoadableFile> codeObjects = new LinkedHashMap<>();
    private final List<HostLibrary> hostLibraries = new ArrayList<>();
    private final List<Path> headerCopies = new ArrayList<>();
    private final List<Path> ownParts = new ArrayList<>();
    private final List<Path> formats = new ArrayList<>();
    private final Collection<String> headerNames;

    /** {@code withParts} says that another module may read the parts in the output folder. */
    public Pipeline(Context context, List<Library> libraries, SourceFiles files, boolean withParts) {
        this(context, libraries, files, withParts, true);
    }

    /** For a module that only has tests. Of each library, only the targets and the settings count. */
    public static Pipeline withoutLibraries(Context context, List<Library> described) {
        Pipeline pipeline = new Pipeline(context, List.of(), new SourceFiles(), false);
        for (Library library : described) {
            for (Variant variant : library.variants()) {
                Path file = context.layout().published(variant);
                pipeline.unbuilt.add(new PublishedFile(library, variant, file, file, file, Optional.empty(), file));
            }
        }
        return pipeline;
    }

    private Pipeline(Context context, List<Library> libraries, SourceFiles files, boolean withParts, boolean maySplit) {
        this.withParts = withParts;
        this.maySplit = maySplit;
        this.files = files;
        this.context = context;
        this.libraries = List.copyOf(libraries);
        Library.requireDistinct(libraries);
        List<List<Frontend>> byPlatform = new ArrayList<>();
        for (Library library : libraries) {
            library.platforms().forEach(platform -> byPlatform.add(frontends(library, platform)));
            Preflight.check(library, context);
        }
        List<Frontend> frontends = byPlatform.stream().flatMap(List::stream).toList();
        PublicHeaders headers = new PublicHeaders(context, libraries);
        headerNames = headers.names();
        headerCopies.addAll(add(Milestone.COMPILED, headers.actions(files)));
        headerCopies.addAll(add(Milestone.COMPILED, Unpack.headersAndParts(context, files)));
        // Compiles wait for compile_commands.json, because an editor needs it most when one of them fails.
        headerCopies.addAll(add(Milestone.COMPILED, CompileCommands.action(context.roots(), frontends)));

        byPlatform.forEach(this::plan);
        for (Library library : libraries) {
            formats.addAll(add(
                    Milestone.FINISHED,
                    new ExtraFormats(context, library, published(library), codeObjects()).actions()));
        }
        add(
                Milestone.FINISHED,
                WriteManifest.action(context, published, headerNames)
                        .after(headerCopies)
                        .after(ownParts));
        hostSymbols = new HostSymbols(context);
        for (Library library : libraries) {
            List<Frontend> own = frontends.stream()
                    .filter(frontend -> frontend.library().name().equals(library.name()))
                    .toList();
            hostSymbols.plan(library, own, published(library));
            library.hostSide().ifPresent(side -> hostLibraries.add(new HostLibrary(context, library, side, files)));
        }
        List<Path> needed = add(
                Milestone.HOST,
                hostLibraries.isEmpty()
                        ? List.of()
                        : Unpack.hostLibraries(context.dependencies().linked()));
        hostLibraries.forEach(host -> add(
                Milestone.HOST,
                host.actions(headerCopies, needed, published(host.library()), hostSymbols.of(host.library()))));

        // Separate scopes, so that a failure in the host library does not remove the bitcode, or the other way round.
        graph = new Graph(
                List.of(new Scope("libraries", bitcodeActions), new Scope("host", hostActions), hostSymbols.scope()));
    }

    private Pipeline(Pipeline original, Twin twin) {
        withParts = false;
        maySplit = false;
        context = original.context.forTwin(twin);
        libraries = original.libraries;
        files = original.files;
        headerNames = original.headerNames;
        hostSymbols = original.hostSymbols;
        headerCopies.addAll(original.headerCopies);
        unbuilt.addAll(original.unbuilt);
        libraries.forEach(library -> library.platforms().forEach(platform -> plan(frontends(library, platform))));
        graph = original.graph;
    }

    /** The stages of the same libraries for a twin. {@code actions} gets each action that is planned. */
    public Pipeline twin(Twin kind, Consumer<Action> actions) {
        Pipeline twin = new Pipeline(this, kind);
        twin.bitcodeActions.forEach(actions);
        return twin;
    }

    /** The front end of each group of a library's sources. */
    public List<Frontend> frontends(Library library, Platform platform) {
        return Frontend.all(context, library, platform, files, Frontend.Extras.NONE);
    }

    /** The stages of one library and platform, in order. */
    private void plan(List<Frontend> groups) {
        Frontend frontend = groups.get(0);
        Library library = frontend.library();
        Platform platform = frontend.platform();
        SortedMap<String, Unit> compiled = new TreeMap<>();
        List<ReadExportHeader.Declared> declared = new ArrayList<>();
        for (Frontend group : groups) {
            Precompiles precompiles = new Precompiles(context, group, files, headerCopies);
            for (Compile compile : Compile.all(context, group, precompiles)) {
                add(Milestone.COMPILED, compile.action(precompiles, compile));
                String name = context.roots().name(compile.source());
                compiled.put(name, new Unit(name, compile.bitcode()));
            }
            if (group.equals(frontend)) {
                declared.addAll(planExportHeaders(group, precompiles));
            }
            add(Milestone.COMPILED, precompiles.headerActions());
        }
        List<Unit> units = new ArrayList<>(compiled.values());
        for (Path file : library.prebuilt(platform.target())) {
            add(Milestone.COMPILED, ImportPrebuilt.action(context, library, platform, file));
            units.add(context.layout().unit(library, platform, file));
        }

        Link link = Link.of(context, library, platform, units);
        add(Milestone.LINKED, link.action());

        Internalize internalize = Internalize.of(context, library, platform, link, declared);
        add(Milestone.OPTIMIZED, internalize.action());

        Path part = AssemblePart.partOf(internalize);
        if (withParts) {
            ownParts.addAll(add(Milestone.OPTIMIZED, AssemblePart.action(context.tools(), part, part)));
        }
        Path whole = internalize.text();
        List<Path> parts = context.dependencies().linked().parts(platform);
        if (!parts.isEmpty()) {
            Merge merge = Merge.of(context, library, platform, internalize, parts);
            add(Milestone.OPTIMIZED, merge.action());
            whole = merge.merged();
        }

        Optimize optimize = Optimize.of(context, frontend, whole, maySplit);
        add(Milestone.OPTIMIZED, optimize.action());

        for (List<Variant> aliases : library.variantsByVersion(platform).values()) {
            planVersion(
                    frontend,
                    aliases,
                    internalize.exportList(),
                    part,
                    optimize,
                    parts.isEmpty() ? link.linked() : whole);
        }
    }

    private List<ReadExportHeader.Declared> planExportHeaders(Frontend frontend, Precompiles precompiles) {
        List<ReadExportHeader.Declared> declared = new ArrayList<>();
        for (Path header : frontend.library().api().exportHeaders()) {
            ReadExportHeader read = ReadExportHeader.of(context, frontend, precompiles, header);
            add(Milestone.OPTIMIZED, read.action(frontend.platform(), precompiles));
            declared.add(new ReadExportHeader.Declared(context.roots().name(header), read.list()));
        }
        return declared;
    }

    /** The stages of one code object version, whose variants differ in their names alone. */
    private void planVersion(
            Frontend frontend, List<Variant> aliases, Path exportList, Path part, Optimize shared, Path unoptimized) {
        Library library = frontend.library();
        Variant first = aliases.get(0);
        Optimize optimize = shared;
        if (first.toolVersion() > first.platform().abi()) {
            AdaptToVersion adapt = AdaptToVersion.of(shared, first.toolVersion());
            add(Milestone.OPTIMIZED, adapt.action());
            optimize = adapt.own();
        }
        Rewrite rewrite = Rewrite.of(context, library, first, optimize, exportList, unoptimized);
        add(Milestone.FINISHED, rewrite.action());

        for (Variant variant : aliases) {
            PublishedFile file = new PublishedFile(
                    library,
                    variant,
                    context.layout().published(variant),
                    rewrite.finished(),
                    rewrite.symbolsFile(),
                    rewrite.text(),
                    part);
            published.add(file);
            add(Milestone.FINISHED, Publish.action(file, rewrite.exact().orElse(rewrite.finished())));
            if (library.api().codeObjects() && !variant.target().isAny()) {
                planCodeObjects(frontend, file);
            }
        }
    }

    private void planCodeObjects(Frontend frontend, PublishedFile file) {
        CodeObjectVersion version = file.variant().version();
        for (GpuTarget id : file.variant().targetIds()) {
            LoadableFile wanted = new LoadableFile(
                    file.library(), id, version, context.layout().codeObject(file.library(), id, version));
            if (codeObjects.putIfAbsent(wanted.file(), wanted) == null) {
                add(Milestone.FINISHED, LinkCodeObject.action(context, frontend, file, wanted));
            }
        }
    }

    private List<Path> add(Milestone milestone, Action action) {
        return add(milestone, List.of(action));
    }

    private List<Path> add(Milestone milestone, List<Action> actions) {
        (milestone == Milestone.HOST ? hostActions : bitcodeActions).addAll(actions);
        List<Path> outputs = new ArrayList<>();
        for (Action action : actions) {
            outputs.addAll(action.outputs());
        }
        milestones.computeIfAbsent(milestone, key -> new ArrayList<>()).addAll(outputs);
        return outputs;
    }

    /**
     * Plans the compiles of more sources for a goal, with their precompiled headers.
     *
     * @param wrap gives the task that runs a compile
     */
    public List<Compile> compile(Frontend frontend, Consumer<Action> actions, Function<Compile, Task> wrap) {
        Precompiles precompiles = new Precompiles(context, frontend, files, headerCopies);
        List<Compile> compiles = Compile.all(context, frontend, precompiles);
        compiles.forEach(compile -> actions.accept(compile.action(precompiles, wrap.apply(compile))));
        precompiles.headerActions().forEach(actions);
        return compiles;
    }

    /** The same graph, but with every library optimized whole. */
    public Graph unsplitGraph() {
        return new Pipeline(context, libraries, new SourceFiles(), withParts, false).graph;
    }

    public Context context() {
        return context;
    }

    public List<Library> libraries() {
        return libraries;
    }

    /** Each finished file of each library. */
    public List<PublishedFile> published() {
        return published;
    }

    /** The files for which tests are planned. Those of a module without libraries do not exist. */
    public List<PublishedFile> testedFiles() {
        return libraries.isEmpty() ? unbuilt : published;
    }

    /** Each finished file of one library. */
    public List<PublishedFile> published(Library library) {
        return published.stream()
                .filter(file -> file.library().name().equals(library.name()))
                .toList();
    }

    public Collection<LoadableFile> codeObjects() {
        return codeObjects.values();
    }

    /** The files in {@code formats/}. */
    public List<Path> formats() {
        return formats;
    }

    public HostSymbols hostSymbols() {
        return hostSymbols;
    }

    public List<HostLibrary> hostLibraries() {
        return hostLibraries;
    }

    /** The public headers, relative to {@code include/}. */
    public Collection<String> headerNames() {
        return headerNames;
    }

    /** The files that every compile waits for. */
    public List<Path> headerCopies() {
        return headerCopies;
    }

    public SourceFiles files() {
        return files;
    }

    public Graph graph() {
        return graph;
    }

    /** The outputs of a milestone's stages, which a goal asks the engine to build. */
    public List<Path> files(Milestone milestone) {
        return milestones.getOrDefault(milestone, List.of());
    }
}
