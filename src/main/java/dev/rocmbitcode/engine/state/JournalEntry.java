package dev.rocmbitcode.engine.state;

import java.util.List;
import java.util.Map;

/**
 * What the last run of an action read and wrote, by portable names.
 *
 * @param id the name of its first output
 * @param recipe the digest of its settings, or {@link #UNSOUND}
 * @param discovered the IDs of its {@link InputSet}s
 * @param millis how long it took to run
 */
public record JournalEntry(
        String id,
        String scope,
        boolean published,
        String recipe,
        Map<String, String> inputs,
        List<String> discovered,
        Map<String, String> outputs,
        long millis,
        String summary) {

    /** The recipe of an entry that must not be reused, as when an input changed while the action ran. */
    public static final String UNSOUND = "";
}
