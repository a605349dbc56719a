package dev.rocmbitcode.build;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Listener;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Connects one module's build to the log, the other modules and the other goals. Only the log is required. */
public interface Session {
    Listener listener();

    /** The bundles that the module depends on, directly or not. */
    default List<Upstream> dependencies() throws IOException {
        return List.of();
    }

    /** Whether another module may take this one's libraries from its output folder. */
    default boolean hasDependents() {
        return false;
    }

    /** Where builds keep what they have learned of files, for as long as the process is up and the heap has room. */
    default Map<Path, SoftReference<?>> memory() {
        return new ConcurrentHashMap<>();
    }

    /** What the other modules read and write, which this one must leave alone. */
    default UserFiles.Neighbours neighbours() {
        return UserFiles.NONE.neighbours();
    }

    /** Is set once a goal has failed with a split library, so that the module's later goals build it whole at once. */
    default AtomicBoolean splitFailed() {
        return new AtomicBoolean();
    }

    /** Called before the engine builds the wanted files. It may throw to refuse the build. */
    default void starting(Graph graph, Collection<Path> wanted, Roots roots) {}

    /** Called after the engine has run, whether or not the build succeeded. */
    default void ended(Pipeline pipeline, List<Event> events) throws IOException {}

    /** Called once the module's libraries are finished. */
    default void finished() {}
}
