package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.feature.report.Timeline;
import dev.rocmbitcode.feature.report.Trace;
import dev.rocmbitcode.pipeline.plan.Milestone;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the goals of one Maven run have done in one output folder. Two goals may load the plugin in different class
 * loaders, even in one module, so it is kept in the JDK's types.
 */
record RunHistory(MavenModule module, Path output) {
    /**
     * Fails if this goal would undo an earlier execution's work. Each goal redoes the earlier stages with its own
     * configuration, which may differ.
     */
    void claim(Graph graph, Collection<Path> files, Roots roots) {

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
    void record(Pipeline pipeline, List<Event> events) throws IOException {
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
