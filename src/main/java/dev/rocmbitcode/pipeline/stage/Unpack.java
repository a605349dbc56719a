package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.model.bundle.Bundle;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies one entry of a dependency's bundle into the output folder.
 *
 * @param holder the jar, or the file of a module in the reactor
 */
public record Unpack(
        @Unkeyed("Its content is in the key through the holder file")
        Bundle bundle,

        @Input Path holder,
        String entry,
        @Output Path target)
        implements Task {
    /** Unpacks each dependency's headers and parts, and lets planning read the headers before that has happened. */
    public static List<Action> headersAndParts(Context context, SourceFiles files) {
        UpstreamBundles dependencies = context.dependencies();
        List<Action> actions = new ArrayList<>();
        for (Upstream upstream : dependencies.upstreams()) {
            Bundle bundle = upstream.bundle();
            files.expectOnlyCopiesIn(dependencies.unpacked(upstream, "include"));
            for (String entry : bundle.entries()) {
                files.expect(dependencies.unpacked(upstream, entry), () -> bundle.read(entry));
                actions.add(
                        bundle.isUnassembled(entry)
                                ? AssemblePart.action(
                                        context.tools(), bundle.fileOf(entry), dependencies.unpacked(upstream, entry))
                                : action(dependencies, upstream, entry));
            }
        }
        return actions;
    }

    public static List<Action> hostLibraries(UpstreamBundles dependencies) {
        return dependencies.upstreams().stream()
                .flatMap(upstream ->
                        upstream.bundle().hostLibraries().stream().map(entry -> action(dependencies, upstream, entry)))
                .toList();
    }

    private static Action action(UpstreamBundles dependencies, Upstream upstream, String entry) {
        Bundle bundle = upstream.bundle();
        return Action.of(
                        "unpack " + entry + " of " + bundle.key(),
                        new Unpack(bundle, bundle.fileOf(entry), entry, dependencies.unpacked(upstream, entry)))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        bundle.copy(entry, job.output(target));
    }
}
