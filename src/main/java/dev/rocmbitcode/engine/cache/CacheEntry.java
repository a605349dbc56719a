package dev.rocmbitcode.engine.cache;

import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import java.util.List;

/**
 * The result of one run of an action, as the cache stores it.
 *
 * @param blobs one for each output, in order
 */
public record CacheEntry(List<InputSet> discovered, List<Blob> blobs, String messages, String summary, long millis) {

    /** Whether the outputs may contain the current time, as from {@code __TIME__}, and so must not be cached. */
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
