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
import java.util.EnumMap;
import java.util.LinkedHashMap;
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
    private final List<Path> stagedHeaders;

    public Pipeline(Context context, List<Library> libraries) {
        this.context = context;
        Library.requireDistinct(libraries);
        libraries.forEach(library -> Feasibility.check(library, context.toolchain()));
        StageHeaders headers = new StageHeaders(context, libraries);
        stagedHeaders = add(Milestone.COMPILED, headers.actions());
        for (Library library : libraries) {
            library.platforms().forEach(platform -> plan(library, platform));
        }
        add(
                Milestone.FINISHED,
                List.of(new Describe(context, published, headers.headers().keySet()).action(stagedHeaders)));
    }

    private void plan(Library library, Platform platform) {
        Compile compile = new Compile(context, new Frontend(context, library, platform, files), files, stagedHeaders);
        add(Milestone.COMPILED, compile.actions());

        Link link = new Link(context, library, platform);
        add(Milestone.LINKED, List.of(link.action(compile.units())));

        Map<CodeObjectVersion, List<Variant>> versions = new LinkedHashMap<>();
        for (Variant variant : library.variants()) {
            if (variant.platform().equals(platform)) {
                versions.computeIfAbsent(variant.version(), version -> new ArrayList<>())
                        .add(variant);
            }
        }
        Internalize internalize = new Internalize(context, library, platform);
        add(Milestone.OPTIMIZED, List.of(internalize.action(link.linked())));
        Optimize optimize = new Optimize(context, library, platform);
        add(Milestone.OPTIMIZED, optimize.actions(internalize.module(), versions.keySet()));

        versions.forEach((version, variants) -> {
            Rewrite rewrite = new Rewrite(context, library, variants.get(0));
            add(
                    Milestone.FINISHED,
                    List.of(rewrite.action(optimize.optimized(version), internalize.exports(), link.linked())));
            for (Variant variant : variants) {
                Publish publish = new Publish(context, library, variant, rewrite);
                published.add(publish);
                add(Milestone.FINISHED, List.of(publish.action()));
            }
        });
    }

    private List<Path> add(Milestone milestone, List<Action> actions) {
        List<Path> outputs = graph.add(SCOPE, actions);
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
