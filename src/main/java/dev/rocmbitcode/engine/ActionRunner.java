package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.cache.ActionCache;
import dev.rocmbitcode.engine.cache.Blob;
import dev.rocmbitcode.engine.cache.CacheEntry;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import dev.rocmbitcode.engine.state.Journal;
import dev.rocmbitcode.engine.state.JournalEntry;
import dev.rocmbitcode.engine.state.Staleness;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Brings one action up to date in the cheapest way: by keeping its outputs, restoring them from the cache, or running
 * it.
 */
final class ActionRunner implements Worker, Closeable {
    private final Engine.Settings settings;
    private final Roots roots;
    private final Graph graph;
    private final Workspace workspace;
    private final Journal journal;
    private final Fingerprints fingerprints;
    private final Staleness staleness;
    private final Outputs outputs;
    private final ActionCache cache;
    private final Listener listener;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    /** The actions that {@link #reuse} could not reuse and that have yet to run. */
    private final Map<Action, Keyed> pending = new ConcurrentHashMap<>();

    /** The actions that wait for their parts. */
    private final Map<Action, Suspended> suspended = new ConcurrentHashMap<>();

    /** See {@link Job#handOn}. */
    private final Map<Path, SoftReference<?>> readings = new ConcurrentHashMap<>();

    private record Suspended(Job job, Fork fork, long millis) {}

    /** An action with its recipe and the digests of its declared inputs. */
    private record Keyed(Action action, String recipe, Map<String, String> inputs) {
        String key() {
            Sha256 key = new Sha256().add(recipe);
            inputs.forEach((name, digest) -> key.add(name).add(digest));
            return key.hex();
        }
    }

    ActionRunner(
            Engine.Settings settings,
            Graph graph,
            Workspace workspace,
            Journal journal,
            Fingerprints fingerprints,
            ActionCache cache,
            Listener listener) {
        this.settings = settings;
        this.roots = settings.roots();
        this.graph = graph;
        this.workspace = workspace;
        this.journal = journal;
        this.fingerprints = fingerprints;
        this.staleness = new Staleness(journal, fingerprints);
        this.outputs = new Outputs(roots, journal, fingerprints);
        this.cache = cache;
        this.listener = listener;
    }

    @Override
    public long cost(Action action) {
        JournalEntry last = journal.result(action.id(roots));
        return last == null ? action.estimate() : last.millis();
    }

    @Override
    public Verdict reuse(Action action) throws IOException {
        Keyed keyed = keyed(action);
        JournalEntry last = journal.result(action.id(roots));
        String reason = "new";
        if (last != null) {
            reason = staleness.reason(last, keyed.recipe, keyed.inputs).orElse(otherMode(action));
            if (reason == null) {
                return new Settled(Event.Outcome.CURRENT, "", last.summary());
            }
        }
        pending.put(action, keyed);
        if (action.has(Action.Trait.UNCACHED) || !cache.isOn()) {
            return new MustRun(reason);
        }
        Path scratch = workspace.newScratch();
        try {
            List<Path> files = finishedFiles(action, job(action, scratch));
            Optional<CacheEntry> found = cache.restore(keyed.key(), files);
            return found.isEmpty()
                    ? new MustRun(reason)
                    : commit(keyed, keyed.recipe, found.get(), files, Event.Outcome.CACHED);
        } finally {
            Workspace.discard(scratch);
        }
    }

    /**
     * A reason to rerun a copy whose executable bit differs from its source's, which a digest does not show; else null.
     */
    private static @Nullable String otherMode(Action action) {
        Path original = action.original().orElse(null);
        return original != null
                        && Files.isExecutable(original)
                                != Files.isExecutable(action.outputs().get(0))
                ? "its mode changed"
                : null;
    }

    @Override
    public Result run(Action action) throws IOException {
        Instant start = Instant.now();
        Suspended firstHalf = suspended.remove(action);
        if (firstHalf != null) {
            try {
                firstHalf.fork().rest().run();
            } finally {
                firstHalf.fork().held().close();
            }
            return finish(action, firstHalf.job(), firstHalf.millis() + millisSince(start));
        }
        Job job = job(action, workspace.newScratch());
        action.run(job);
        Fork fork = job.takeFork();
        if (fork == null) {
            outputs.removeOldParts(action, List.of());
            return finish(action, job, millisSince(start));
        }
        suspended.put(action, new Suspended(job, fork, millisSince(start)));
        outputs.removeOldParts(action, fork.parts());
        return new Forked(action.firstHalf(fork.name()), fork.parts());
    }

    private static long millisSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis();
    }

    private Settled finish(Action action, Job job, long millis) throws IOException {
        Keyed keyed = requireNonNull(pending.get(action));
        List<InputSet> discovered = new ArrayList<>();
        for (Collection<DiscoveredInput> group : job.discoveries()) {
            discovered.add(
                    fingerprints.evaluate(group.stream().map(fingerprints::key).toList()));
        }
        List<Path> files = finishedFiles(action, job);
        List<Blob> blobs = new ArrayList<>();
        for (Path file : files) {
            blobs.add(new Blob(Sha256.of(file), Files.size(file)));
        }
        CacheEntry result = new CacheEntry(discovered, blobs, job.messages(), job.summary(), millis);

        Optional<String> changed =
                new ConcurrentEdits(graph, roots, fingerprints, settings.start()).among(action.inputs(), discovered);
        changed.filter(reported::add)
                .ifPresent(
                        name -> listener.warn(
                                name + " changed during '" + action.name()
                                        + "' or just before. What is made from it is not cached, and the next build makes that again."));
        for (Action helper : action.helpers()) {
            if (requireNonNull(journal.result(helper.id(roots))).recipe().equals(JournalEntry.UNSOUND)) {
                job.retryNextTime("the result of '" + helper.name() + "' is not kept either");
            }
        }
        boolean sound = changed.isEmpty() && !job.isProvisional();
        Settled settled = commit(keyed, sound ? keyed.recipe : JournalEntry.UNSOUND, result, files, Event.Outcome.RAN);
        Workspace.discard(job.scratch(""));
        return settled;
    }

    private Settled commit(Keyed keyed, String recipe, CacheEntry result, List<Path> files, Event.Outcome outcome)
            throws IOException {
        Action action = keyed.action;
        pending.remove(action);
        Map<String, String> written = new LinkedHashMap<>();
        for (int i = 0; i < files.size(); i++) {
            written.put(
                    roots.name(action.outputs().get(i)), result.blobs().get(i).digest());
        }
        journal.record(
                new JournalEntry(
                        action.id(roots),
                        graph.scopeOf(action),
                        action.has(Action.Trait.PUBLISHED),
                        recipe,
                        keyed.inputs,
                        result.discovered().stream().map(InputSet::id).toList(),
                        written,
                        result.millis(),
                        result.summary()),
                result.discovered());
        Iterator<Path> file = files.iterator();
        for (Map.Entry<String, String> output : written.entrySet()) {
            outputs.install(file.next(), output.getKey(), output.getValue());
        }
        if (!recipe.equals(JournalEntry.UNSOUND) && !action.has(Action.Trait.UNCACHED) && !result.readsRunningClock()) {
            cache.save(keyed.key(), result, action.outputs());
        }
        return new Settled(outcome, result.messages(), result.summary());
    }

    private Keyed keyed(Action action) throws IOException {
        Map<String, String> inputs = new LinkedHashMap<>(settings.tools());
        for (Path input : action.inputs()) {
            String name = roots.name(input);
            String digest = fingerprints.digest(name);
            if (digest.equals(Fingerprints.ABSENT)) {
                throw new BuildException(input + " is not a readable file. Restore it, or correct the configuration.");
            }
            inputs.put(name, digest);
        }
        return new Keyed(action, action.recipe(roots), inputs);
    }

    private Job job(Action action, Path scratch) {
        return new Job(action, scratch, settings, listener::debug, readings);
    }

    private static List<Path> finishedFiles(Action action, Job job) {
        return action.outputs().stream().map(job::output).toList();
    }

    /** Releases what is held by the actions whose parts did not all succeed. */
    @Override
    public void close() throws IOException {
        for (Suspended unfinished : suspended.values()) {
            unfinished.fork().held().close();
        }
    }
}
