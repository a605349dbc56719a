package dev.rocmbitcode.feature.test.check;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.model.library.GpuTarget;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A test, and the action that puts its verdict in a file.
 *
 * @param target the GPU that it measures, if it does
 */
public record PlannedCheck(Suite suite, String name, Optional<GpuTarget> target, Path verdict, Action action) {
    /** A test that measures no GPU, and is too quick to be worth caching. */
    public static PlannedCheck quick(Suite suite, String name, Check check, Path verdict) {
        Action action =
                Action.of("check " + name, new RunCheck(check, verdict)).is(Action.Trait.UNCACHED, Action.Trait.QUIET);
        return new PlannedCheck(suite, name, Optional.empty(), verdict, action);
    }
}
