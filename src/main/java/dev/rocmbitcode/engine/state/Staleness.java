package dev.rocmbitcode.engine.state;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Says why an action's journal entry is out of date. */
public final class Staleness {
    private static final String HOLDS = "";

    private final Journal journal;
    private final Fingerprints fingerprints;
    private final Map<String, String> verdicts = new ConcurrentHashMap<>();

    public Staleness(Journal journal, Fingerprints fingerprints) {
        this.journal = journal;
        this.fingerprints = fingerprints;
    }

    /** The first reason to run again, or empty if the result is current. */
    public Optional<String> reason(JournalEntry last, String recipe, Map<String, String> inputs) throws IOException {
        if (last.recipe().equals(JournalEntry.UNSOUND)) {
            return Optional.of("it failed last time, or its result could not be kept");
        }
        for (Map.Entry<String, String> before : last.inputs().entrySet()) {
            String now = inputs.get(before.getKey());
            if (now != null && !now.equals(before.getValue())) {
                return Optional.of(shortName(before.getKey()) + " changed");
            }
        }
        for (String id : last.discovered()) {
            String verdict = verdicts.get(id);
            if (verdict == null) {
                verdict = verdict(journal.set(id));
                verdicts.put(id, verdict);
            }
            if (!verdict.equals(HOLDS)) {
                return Optional.of(verdict);
            }
        }
        if (!last.inputs().keySet().equals(inputs.keySet())) {
            return Optional.of("the list of inputs changed");
        }
        if (!last.recipe().equals(recipe)) {
            return Optional.of("the configuration changed");
        }
        for (Map.Entry<String, String> output : last.outputs().entrySet()) {
            String now = fingerprints.digest(output.getKey());
            if (!now.equals(output.getValue())) {
                return Optional.of(shortName(output.getKey())
                        + (now.equals(Fingerprints.ABSENT) ? " is missing" : " was altered"));
            }
        }
        return Optional.empty();
    }

    private String verdict(InputSet set) throws IOException {
        for (Map.Entry<String, String> before : set.values().entrySet()) {
            String now = fingerprints.value(before.getKey());
            if (!now.equals(before.getValue())) {
                String name = Fingerprints.name(before.getKey());
                return switch (Fingerprints.kind(before.getKey())) {
                    case CONTENT -> shortName(name) + (now.equals(Fingerprints.ABSENT) ? " is gone" : " changed");
                    case PRESENCE -> name + (now.equals(Fingerprints.ABSENT) ? " is gone" : " appeared");

                    case MODE -> "the mode of " + shortName(name) + " changed";
                    case CLOCK -> "the build's timestamp changed";
                };
            }
        }
        return HOLDS;
    }

    private static String shortName(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
