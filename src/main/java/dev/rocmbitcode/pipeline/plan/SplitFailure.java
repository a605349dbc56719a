package dev.rocmbitcode.pipeline.plan;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.pipeline.stage.Optimize;
import dev.rocmbitcode.pipeline.stage.OptimizePiece;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells whether a failed build might succeed with its libraries optimized whole. */
public final class SplitFailure {

    private SplitFailure() {}

    /** Whether actions failed, and each of them optimizes a piece or comes after a library that was optimized in pieces. */
    public static boolean mayExplain(List<Event> events) {
        Set<Action> affected = new HashSet<>();
        // An action's event comes after those of the actions that it waited for.
        for (Event event : events) {
            if (event.summary().equals(Optimize.IN_PIECES)
                    || event.action().runs(OptimizePiece.class)
                    || !Collections.disjoint(affected, event.after())) {
                affected.add(event.action());
            }
        }
        List<Action> failed = Event.failed(events);
        return !failed.isEmpty() && affected.containsAll(failed);
    }
}
