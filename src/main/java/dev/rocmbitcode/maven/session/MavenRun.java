package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.Session;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Listener;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.feature.report.Timeline;
import dev.rocmbitcode.feature.report.Trace;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.pipeline.plan.Milestone;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.aether.RepositorySystem;

/**
 * The Maven run, as one module's build sees it. Two goals may load the plugin in different class loaders, even in one module,
 * so what they have done is kept in the JDK's types.
 */
public record MavenRun(MavenModule module, Path output, RepositorySystem repositories, Listener listener)
        implements Session {
    @Override
    public List<Upstream> dependencies() throws IOException {
        return DependencyResolver.resolve(module, repositories);
    }

    @Override
    public boolean hasDependents() {
        return new Reactor(module).hasDependents();
    }

    @Override
    public Map<Path, SoftReference<?>> memory() {
        return module.shared("memory", ConcurrentHashMap::new);
    }

    @Override
    public UserFiles.Neighbours neighbours() {
        return new OutputClaims(module, output);
    }

    @Override
    public AtomicBoolean splitFailed() {
        return shared("split failed", AtomicBoolean::new);
    }

    @Override
    public void finished() {
        new Reactor(module).finished(output);
        new Artifacts(module).offerFolder(output);
    }

    /**
     * Fails if this goal would undo an earlier execution's work. Each goal redoes the earlier stages with its own
     * configuration, which may differ.
     */
    @Override
    public void starting(Graph graph, Collection<Path> files, Roots roots) {

        String execution =
                module.execution().getGoal() + " (" + module.execution().getExecutionId() + ")";
        List<Map.Entry<String, Supplier<List<List<String>>>>> earlier = shared("claims", ArrayList::new);
        for (Map.Entry<String, Supplier<List<List<String>>>> other : earlier) {
            // An execution that starts again, with another toolchain, may undo its own work.
            if (other.getKey().equals(execution)) {
                continue;
            }
            graph.firstUndone(other.getValue().get(), roots).ifPresent(action -> {
                throw new BuildException("The executions " + other.getKey() + " and " + execution + " configure '"
                        + action + "' differently, and the second would undo the first. Move their"
                        + " configuration to the plugin's own <configuration>, with <libraries> for several"
                        + " libraries, or give each execution its own <outputDirectory>.");
            });
        }
        earlier.add(Map.entry(execution, () -> graph.claims(files, roots)));
    }

    /** Adds to the timeline of all goals so far, and writes it as the trace. */
    @Override
    public void ended(Pipeline pipeline, List<Event> events) throws IOException {
        AtomicReference<byte[]> shared = shared("timeline", () -> new AtomicReference<>(new byte[0]));
        Timeline timeline = Timeline.decode(requireNonNull(shared.get())).plus(events);
        byte[] bytes = timeline.encode();
        shared.set(bytes);
        Trace.write(output.resolve(Trace.FILE_NAME), timeline);

        // Replace the saved timeline only if this run worked on the libraries. The report shows that timeline, so the
        // report's own measuring must not replace it.
        Set<Path> worked = timeline.workedOn();
        boolean onLibraries = !worked.isEmpty()
                && Stream.of(Milestone.values())
                        .flatMap(milestone -> pipeline.files(milestone).stream())
                        .anyMatch(worked::contains);
        if (onLibraries || !Files.exists(Timeline.file(output))) {
            AtomicFiles.write(Timeline.file(output), bytes);
        }
    }

    private <T> T shared(String name, Supplier<T> create) {
        return module.sharedInRound(name + " " + module.project().getId() + output, create);
    }
}
