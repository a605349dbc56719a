package dev.rocmbitcode.mojo;

import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.pipeline.Milestone;
import dev.rocmbitcode.pipeline.Pipeline;
import dev.rocmbitcode.report.Timeline;
import dev.rocmbitcode.report.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the goals of one Maven run have done in one output folder. Two goals may load the plugin in different class
 * loaders, even in one module, so it is kept in the JDK's types.
 */
record RunHistory(MavenModule module, Pipeline pipeline) {

    /** A goal redoes the earlier stages with its own configuration, which must not undo another execution's work. */
    void claim(Collection<Path> files) {
        Graph graph = pipeline.graph();
        Roots roots = pipeline.context().roots();
        String execution =
                module.execution().getGoal() + " (" + module.execution().getExecutionId() + ")";
        List<Map.Entry<String, Supplier<List<List<String>>>>> earlier = shared("claims", ArrayList::new);
        for (Map.Entry<String, Supplier<List<List<String>>>> other : earlier) {
            graph.firstUndone(other.getValue().get(), roots).ifPresent(action -> {
                throw new BuildException("The executions " + other.getKey() + " and " + execution + " configure '"
                        + action + "' differently, and the second would undo the first. Move their"
                        + " configuration to the plugin's own <configuration>, with <libraries> for several"
                        + " libraries, or give each execution its own <outputDirectory>.");
            });
        }
        earlier.add(Map.entry(execution, () -> graph.claims(files, roots)));
    }

    /** Writes the trace, which covers all goals so far and shows each action where it was last worked on. */
    void trace(List<Event> events) throws IOException {
        Path output = pipeline.context().roots().output();
        Instant origin = shared("origin", () -> Trace.origin(events));
        Map<Path, String> lines = shared("trace", LinkedHashMap::new);
        Set<Path> worked = shared("worked", HashSet::new);
        for (Event event : events) {
            Path id = event.action().outputs().get(0);
            if (event.outcome() != Event.Outcome.CURRENT) {
                worked.add(id);
            }
            if (event.outcome() != Event.Outcome.CURRENT || !lines.containsKey(id)) {
                lines.put(id, Trace.line(event, origin));
            }
        }
        Trace.write(output.resolve(Trace.FILE_NAME), lines.values());
        // The report shows this copy, so its own measuring does not count as work.
        boolean onLibraries = !worked.isEmpty()
                && Stream.of(Milestone.values())
                        .flatMap(milestone -> pipeline.files(milestone).stream())
                        .anyMatch(worked::contains);
        if (onLibraries || !Files.exists(Timeline.file(output))) {
            Trace.write(Timeline.file(output), lines.values());
        }
    }

    private <T> T shared(String name, Supplier<T> create) {
        return module.shared(
                name + " " + module.project().getId()
                        + pipeline.context().roots().output(),
                create);
    }
}
