package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.Journal;
import dev.rocmbitcode.engine.state.JournalEntry;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Finds published files of other goals, such as code objects, jars and reports, that were made from outputs that have
 * since changed or been removed. Their actions are not in this build's graph, so their inputs are taken from the
 * journal.
 */
final class OutdatedOutputs {
    private final Engine.Settings settings;
    private final Graph graph;
    private final Journal journal;
    private final Fingerprints fingerprints;
    private final Map<String, JournalEntry> producers = new HashMap<>();
    private final Map<String, Boolean> verdicts = new HashMap<>();

    OutdatedOutputs(Engine.Settings settings, Graph graph, Journal journal, Fingerprints fingerprints) {
        this.settings = settings;
        this.graph = graph;
        this.journal = journal;
        this.fingerprints = fingerprints;
        for (JournalEntry result : journal.results()) {
            result.outputs().keySet().forEach(name -> producers.put(name, result));
        }
    }

    /** The IDs of the outdated journal entries. */
    Set<String> find() throws IOException {
        Set<String> ids = new HashSet<>();
        for (JournalEntry result : journal.results()) {
            if (result.published() && isOutdated(result)) {
                ids.add(result.id());
            }
        }
        return ids;
    }

    private boolean isOutdated(JournalEntry result) throws IOException {
        // A published file in one of this build's scopes is removed by the build itself when it goes stale. As long as
        // it is still there, the reports and jars that were made from it are valid.
        if (result.published() && graph.plans(result.scope())) {
            return false;
        }
        Boolean verdict = verdicts.putIfAbsent(result.id(), false);
        if (verdict == null) {
            verdict = readsChangedOutput(result);
            verdicts.put(result.id(), verdict);
        }
        return verdict;
    }

    private boolean readsChangedOutput(JournalEntry result) throws IOException {
        Roots roots = settings.roots();
        for (Map.Entry<String, String> input : result.inputs().entrySet()) {
            String name = input.getKey();
            if (!settings.tools().containsKey(name) && roots.resolve(name).startsWith(roots.output())) {
                JournalEntry producer = producers.get(name);
                if (!fingerprints.digest(name).equals(input.getValue()) || (producer != null && isOutdated(producer))) {
                    return true;
                }
            }
        }
        return false;
    }
}
