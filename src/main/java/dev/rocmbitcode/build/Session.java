package dev.rocmbitcode.build;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Listener;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.io.Roots;
import dev.rocmbitcode.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** What surrounds one module's build: the log, the other modules and the other goals. By default there is only the log. */
public interface Session {
    Listener listener();

    /** The bundles that the module depends on, directly or not. */
    default List<Upstream> dependencies() throws IOException {
        return List.of();
    }

    /** What the other modules read and write, which this one must leave alone. */
    default UserFiles.Neighbours neighbours() {
        return UserFiles.NONE.neighbours();
    }

    /** Hears which files the engine is about to be asked for, and may refuse that. */
    default void starting(Graph graph, Collection<Path> wanted, Roots roots) {}

    /** Hears what the engine has done, whether or not it succeeded. */
    default void ended(Pipeline pipeline, List<Event> events) throws IOException {}

    /** Hears that the module's libraries are finished. */
    default void finished() {}
}
