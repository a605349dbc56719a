package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.library.Variant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Joins the stages into the one graph that builds all libraries of a module. */
public final class Pipeline {
    private static final String SCOPE = "libraries";

    private final Context context;
    private final Graph graph = new Graph();
    private final SourceFiles files = new SourceFiles();
    private final Map<Milestone, List<Path>> milestones = new EnumMap<>(Milestone.class);
    private final List<Publish> published = new ArrayList<>();
    private final List<HostLibrary> hostLibraries = new ArrayList<>();
    private final List<Path> stagedHeaders = new ArrayList<>();
    private final Collection<String> headerNames;

    public Pipeline(Context context, List<Library> libraries) {
        this.context = context;
        Library.requireDistinct(libraries);
        List<Frontend> frontends = new ArrayList<>();
        for (Library library : libraries) {
            Preflight.check(library, context);
            library.platforms().forEach(platform -> frontends.add(new Frontend(context, library, platform, files)));
        }
        StageHeaders headers = new StageHeaders(context, libraries);
        headerNames = headers.headers().keySet();
        stagedHeaders.addAll(add(Milestone.COMPILED, headers.actions(files)));
        stagedHeaders.addAll(add(Milestone.COMPILED, context.dependencies().unpack(files)));
        // Before any compile, because an editor is needed most when one fails.
        stagedHeaders.addAll(add(Milestone.COMPILED, new CompileCommands(context, frontends).action()));

        frontends.forEach(this::plan);
        add(Milestone.FINISHED, new WriteManifest(context, published, headerNames).action(stagedHeaders));
        for (Library library : libraries) {
            library.hostSide().ifPresent(side -> hostLibraries.add(new HostLibrary(context, library, side, files)));
        }
        List<Path> needed = add(
                Milestone.HOST,
                hostLibraries.isEmpty()
                        ? List.of()
                        : context.dependencies().linked().unpackHostLibraries());
        hostLibraries.forEach(host -> add(Milestone.HOST, host.actions(stagedHeaders, needed)));
    }

    private void plan(Frontend frontend) {
        Library library = frontend.library();
        Platform platform = frontend.platform();
        Precompiles precompiles = new Precompiles(context, frontend, stagedHeaders);
        Compile compile = new Compile(context, frontend, precompiles, stagedHeaders);
        add(Milestone.COMPILED, compile.actions());
        List<Path> units = new ArrayList<>(compile.units());
        for (Path file : library.prebuilt(platform.target())) {
            units.addAll(add(Milestone.COMPILED, new ImportPrebuilt(context, library, platform, file).action()));
        }
        List<ReadExportHeader> headers = library.api().exportHeaders().stream()
                .map(header -> new ReadExportHeader(context, frontend, header))
                .toList();
        headers.forEach(header -> add(Milestone.OPTIMIZED, header.action(precompiles, files, stagedHeaders)));
        add(Milestone.COMPILED, precompiles.headerActions());

        Link link = new Link(context, library, platform);
        add(Milestone.LINKED, link.action(units));

        Internalize internalize = new Internalize(context, library, platform);
        add(Milestone.OPTIMIZED, internalize.action(link.linked(), units, headers));
        Path whole = internalize.module();
        List<Path> parts = context.dependencies().linked().parts(platform);
        if (!parts.isEmpty()) {
            Merge merge = new Merge(context, library, platform);
            add(Milestone.OPTIMIZED, merge.action(whole, internalize.exports(), parts));
            whole = merge.merged();
        }
        Map<CodeObjectVersion, List<Variant>> versions = library.variantsByVersion(platform);
        Optimize optimize = new Optimize(context, library, platform);
        add(Milestone.OPTIMIZED, optimize.actions(whole, versions.keySet(), frontend.inputs()));

        Path unoptimized = parts.isEmpty() ? link.linked() : whole;
        versions.forEach((version, variants) -> {
            Rewrite rewrite = new Rewrite(context, library, variants.get(0));
            add(Milestone.FINISHED, rewrite.action(optimize.optimized(version), internalize.exports(), unoptimized));
            for (Variant variant : variants) {
                Publish publish = new Publish(context, library, variant, rewrite, internalize.module());
                published.add(publish);
                add(Milestone.FINISHED, publish.action());
            }
        });
    }

    private List<Path> add(Milestone milestone, Action action) {
        return add(milestone, List.of(action));
    }

    private List<Path> add(Milestone milestone, List<Action> actions) {
        // A host library that fails says nothing about the bitcode, and the other way round.
        List<Path> outputs = graph.add(milestone == Milestone.HOST ? "host" : SCOPE, actions);
        milestones.computeIfAbsent(milestone, key -> new ArrayList<>()).addAll(outputs);
        return outputs;
    }

    public Context context() {
        return context;
    }

    /** Each finished file of each library. */
    List<Publish> published() {
        return published;
    }

    List<HostLibrary> hostLibraries() {
        return hostLibraries;
    }

    /** The public headers, relative to {@code include/}. */
    Collection<String> headerNames() {
        return headerNames;
    }

    /** The files that every compile waits for. */
    List<Path> stagedHeaders() {
        return stagedHeaders;
    }

    SourceFiles files() {
        return files;
    }

    public Graph graph() {
        return graph;
    }

    /** The files that a goal asks the engine for. */
    public List<Path> files(Milestone milestone) {
        return milestones.getOrDefault(milestone, List.of());
    }
}
