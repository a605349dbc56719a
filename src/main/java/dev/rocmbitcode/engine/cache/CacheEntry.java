package dev.rocmbitcode.engine.cache;

import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import java.util.List;

/**
 * All that one run of an action gave.
 *
 * @param blobs one for each output, in order
 */
public record CacheEntry(List<InputSet> discovered, List<Blob> blobs, String messages, String summary, long millis) {

    /** Whether it holds the time of day, which no later build may be given as its own. */
    public boolean readsRunningClock() {
        for (InputSet set : discovered) {
            // Clock entries sort last.
            String last = set.values().isEmpty() ? null : set.values().lastKey();
            if (last != null
                    && Fingerprints.kind(last) == DiscoveredInput.Kind.CLOCK
                    && "".equals(set.values().get(last))) {
                return true;
            }
        }
        return false;
    }
}
