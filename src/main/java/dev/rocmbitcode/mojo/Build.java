package dev.rocmbitcode.mojo;

import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.pipeline.Context;
import dev.rocmbitcode.pipeline.Milestone;
import dev.rocmbitcode.pipeline.Pipeline;
import dev.rocmbitcode.report.Timeline;
import dev.rocmbitcode.report.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The planned build of one module, from which a goal asks for what it needs. */
final class Build {
    private final Machine machine;
    private final MavenModule module;
    private final Context context;
    private final Caches caches;
    private final Pipeline pipeline;

    Build(Machine machine, Context context, List<Library> libraries, Caches caches) {
        this.machine = machine;
        this.module = machine.module();
        this.context = context;
        this.caches = caches;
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
        Instant start = Instant.now();
        List<Event> events = make(pipeline.files(milestone));
        new BuildLog(module.log()).summarize(events, Duration.between(start, Instant.now()));
    }

    /** Finishes the libraries, and brings more files up to date along with them. */
    void finishAndMake(Collection<Path> files) throws IOException {
        make(Stream.concat(pipeline.files(Milestone.FINISHED).stream(), files.stream())
                .toList());
    }

    /** Brings files of the graph up to date, or fails with all that went wrong. */
    List<Event> make(Collection<Path> files) throws IOException {
        requireOneConfiguration(files);
        Engine.Settings settings = new Engine.Settings(
                context.roots(),
                new TreeMap<>(Map.of("the toolchain", context.toolchain().fingerprint(), "the plugin", pluginDigest())),
                context.timestamp().map(Instant::toString).orElse(""),
                machine.processes(),
                machine.jobs(),
                caches.open());
        List<Event> events = new Engine(settings, new BuildLog(module.log())).build(pipeline.graph(), files);
        trace(events);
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

    /** A goal redoes the earlier stages with its own configuration, which would undo another execution's work. */
    private void requireOneConfiguration(Collection<Path> files) {
        record Earlier(String execution, Graph graph, List<Action> actions) {}
        List<Earlier> earlier = module.shared(
                "made " + module.project().getId() + context.roots().output(), ArrayList::new);
        String execution =
                module.execution().getGoal() + " (" + module.execution().getExecutionId() + ")";
        for (Earlier other : earlier) {
            for (Action action : other.actions) {
                if (pipeline.graph().undoes(other.graph, action, context.roots())) {
                    throw new BuildException("The executions " + other.execution + " and " + execution + " configure '"
                            + action.name() + "' differently, and the second would undo the first. Move their"
                            + " configuration to the plugin's own <configuration>, with <libraries> for several"
                            + " libraries, or give each execution its own <outputDirectory>.");
                }
            }
        }
        earlier.add(new Earlier(execution, pipeline.graph(), pipeline.graph().leadingTo(files)));
    }

    /** The plugin's code decides results too, and a snapshot keeps its version while that changes. */
    private String pluginDigest() throws IOException {
        File jar = module.execution()
                .getMojoDescriptor()
                .getPluginDescriptor()
                .getPluginArtifact()
                .getFile();
        return jar != null && jar.isFile() ? Sha256.of(jar.toPath()) : "";
    }

    /** The trace covers all goals of this Maven run, and shows each action where it first came up. */
    private void trace(List<Event> events) throws IOException {
        Path output = context.roots().output();
        Map<Path, Event> all = module.shared("events " + module.project().getId() + output, LinkedHashMap::new);
        for (Event event : events) {
            all.merge(
                    event.action().outputs().get(0),
                    event,
                    (first, later) -> later.outcome() == Event.Outcome.CURRENT ? first : later);
        }
        Trace.write(output.resolve(Trace.FILE_NAME), List.copyOf(all.values()));
        // The report shows this copy, so its own measuring does not count as work.
        boolean worked = Stream.of(Milestone.values())
                .flatMap(milestone -> pipeline.files(milestone).stream())
                .map(all::get)
                .anyMatch(event -> event != null && event.outcome() != Event.Outcome.CURRENT);
        if (worked || !Files.exists(Timeline.file(output))) {
            Trace.write(Timeline.file(output), List.copyOf(all.values()));
        }
    }
}
