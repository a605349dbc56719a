package dev.rocmbitcode.feature.watch;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A module, as a {@link Watch} sees it. Each module may have loaded the plugin in a class loader of its own, so these
 * methods use only the JDK's types.
 */
public interface WatchedModule {
    String id();

    /** The name that the log gives it. */
    String name();

    /** The IDs of the modules that must be built before it, directly or not. */
    List<String> upstream();

    /** Plans and builds it, and logs any error. Returns whether it succeeded. */
    boolean build();

    /** Leaves it unbuilt in this round, and removes its libraries as a failure does. The changes so far are not reported again. */
    void postpone();

    /**
     * The inputs that are no longer as its last round saw them, each with its present state. Two calls give equal maps
     * only if no input was written between them.
     */
    Map<Path, String> changes();

    /** The existing folders in which its inputs are, or would appear. */
    Set<Path> folders();
}
