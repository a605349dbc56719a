package dev.rocmbitcode.mojo;

import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.pipeline.Context;
import dev.rocmbitcode.pipeline.Milestone;
import dev.rocmbitcode.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The planned build of one module, from which a goal asks for what it needs. */
final class Build {
    private final BuildEnvironment machine;
    private final MavenModule module;
    private final Context context;
    private final Caches caches;
    private final List<Library> libraries;
    private final Pipeline pipeline;

    Build(BuildEnvironment machine, Context context, List<Library> libraries, Caches caches) {
        this.machine = machine;
        this.module = machine.module();
        this.context = context;
        this.caches = caches;
        this.libraries = libraries;
        this.pipeline = new Pipeline(context, libraries);
        module.infoOnce(context.toolchain().toString());
        boolean unversioned = libraries.stream()
                .flatMap(library -> library.variants().stream())
                .anyMatch(variant -> variant.version() == CodeObjectVersion.NONE);
        if (unversioned && context.toolchain().defaultCodeObjectVersion() < 5) {
            module.infoOnce("This compiler defaults to code object version 4, which these libraries do not serve:"
                    + " compile the kernels that use them with -mcode-object-version=5");
        }
    }

    MavenModule module() {
        return module;
    }

    Pipeline pipeline() {
        return pipeline;
    }

    /** Takes the libraries as far as a milestone, and sums that up in the log. */
    void reach(Milestone milestone) throws IOException {
        // However early a goal stops, the modules after this one need its finished libraries.
        List<Event> events = new Reactor(module).hasDependents()
                ? finishAndMake(pipeline.files(milestone))
                : make(pipeline.files(milestone));
        new BuildLog(module.log()).summarize(events, Duration.between(module.start(), Instant.now()));
    }

    /** Finishes the libraries, and brings more files up to date along with them. */
    List<Event> finishAndMake(Collection<Path> files) throws IOException {
        return make(Stream.concat(pipeline.files(Milestone.FINISHED).stream(), files.stream())
                .toList());
    }

    /** Brings files of the graph up to date, or fails with all that went wrong. */
    List<Event> make(Collection<Path> files) throws IOException {
        RunHistory history = new RunHistory(module, pipeline);
        history.claim(files);
        Engine.Settings settings = new Engine.Settings(
                context.roots(),
                new TreeMap<>(Map.of(
                        "the toolchain", context.toolchain().fingerprint(), "the plugin", PluginDigest.of(module))),
                context.timestamp().map(Instant::toString).orElse(""),
                machine.processes(),
                machine.jobs(),
                caches.open(),
                module.start(),
                module.inputs().userFiles(module, libraries, context.roots().output()));
        List<Event> events = new Engine(settings, new BuildLog(module.log())).build(pipeline.graph(), files);
        history.trace(events);
        Optional<String> failures = BuildLog.failures(events);
        if (failures.isPresent()) {
            throw new BuildException(failures.get());
        }
        Path manifest = context.roots().output().resolve(Manifest.FILE_NAME);
        if (events.stream().anyMatch(event -> event.action().outputs().contains(manifest))) {
            new Reactor(module).finished(context.roots().output());
            new Artifacts(module).offerFolder(context.roots().output());
        }
        return events;
    }

    /** Has files that a goal wrote about the finished libraries removed as soon as those change or go. */
    void describedBy(List<Path> files) throws IOException {
        Path manifest = context.roots().output().resolve(Manifest.FILE_NAME);
        Engine.describe(context.roots(), manifest, files, machine.processes().timeout(), new BuildLog(module.log()));
    }
}
