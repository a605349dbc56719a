package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.cache.ActionCache;
import dev.rocmbitcode.engine.cache.Store;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.Journal;
import dev.rocmbitcode.engine.state.JournalEntry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Brings files up to date. Every goal asks it for some outputs of the same graph. */
public final class Engine {
    private static final String DESCRIPTIONS = "descriptions";

    /**
     * How long {@link #withdraw} waits for the lock. It is short, because the build's own error is waiting to be shown.
     */
    private static final Duration WAIT_TO_WITHDRAW = Duration.ofSeconds(10);

    private final Settings settings;
    private final Listener listener;
    private Supplier<Map<Path, Boolean>> examined = Map::of;

    /**
     * How a build runs.
     *
     * @param tools a digest of each thing that all results depend on, by the name that the log gives it
     * @param fingerprintedTools the programs that those digests cover, which need not be hashed when they are run
     * @param clock the build's fixed time, or empty text if it has none
     * @param stores the caches, local before remote
     * @param start when planning began. Outputs made from a file that changed after this are not cached
     */
    public record Settings(
            Roots roots,
            Map<String, String> tools,
            Set<Path> fingerprintedTools,
            String clock,
            Processes processes,
            int jobs,
            List<Store> stores,
            Instant start,
            UserFiles userFiles) {}

    public Engine(Settings settings, Listener listener) {
        this.settings = settings;
        this.listener = listener;
    }

    /** The folder, inside an output folder, that only the plugin writes to. */
    public static Path stateDirectory(Path output) {
        return output.resolve(".state");
    }

    /** Brings the wanted files up to date, as far as it can. A failed action is returned as an event, not thrown. */
    public List<Event> build(Graph graph, Collection<Path> wanted) throws IOException {
        Roots roots = settings.roots();
        OverlapCheck overlaps = new OverlapCheck(graph, roots, settings.userFiles());
        overlaps.refuseInPlan();
        List<Action> actions = graph.leadingTo(wanted);
        settings.userFiles().neighbours().claim(actions);
        try (Workspace workspace = new Workspace(
                stateDirectory(roots.output()), settings.processes().timeout(), listener)) {
            Journal journal = new Journal(workspace.directory());
            Fingerprints fingerprints = new Fingerprints(roots, settings.clock(), journal.stamps());
            examined = () -> inputsAmong(fingerprints.examined(), graph, journal);
            Outputs outputs = new Outputs(roots, journal, fingerprints);
            overlaps.refuseByRecord(actions, journal, fingerprints);
            outputs.removeDead(graph, overlaps::mustStay);
            List<Event> events = List.of();
            boolean succeeded = false;
            try (ActionCache cache = new ActionCache(settings.stores(), fingerprints);
                    ActionRunner runner =
                            new ActionRunner(settings, graph, workspace, journal, fingerprints, cache, listener)) {
                events = new Scheduler(graph, wanted, runner, listener).run(settings.jobs());
                succeeded = events.stream().allMatch(event -> event.failure() == null);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the build was interrupted");
            } finally {
                if (!succeeded) {
                    outputs.withdraw(doubtful(graph, wanted, events));
                }
                Set<String> outdated = new OutdatedOutputs(settings, graph, journal, fingerprints).find();
                outputs.withdraw(result -> outdated.contains(result.id()));
            }
            fingerprints.toRemember().ifPresent(journal::remember);
            if (succeeded) {
                journal.tidy();
            }
            return events;
        }
    }

    /**
     * The declared and discovered inputs that the last {@link #build} looked at, and whether each existed then. What a
     * failed action would have discovered is not among them.
     */
    public Map<Path, Boolean> examined() {
        return examined.get();
    }

    private Map<Path, Boolean> inputsAmong(Map<String, Boolean> names, Graph graph, Journal journal) {
        Map<Path, Boolean> inputs = new HashMap<>();
        names.forEach((name, existed) -> {
            Path path = settings.roots().resolve(name);
            if (!graph.writes(path.normalize()) && !journal.wrote(name)) {
                inputs.put(path, existed);
            }
        });
        return inputs;
    }

    /**
     * Selects the journal entries that a failed build could not confirm as up to date, among the actions that it was
     * asked for and those in any scope where an action failed.
     */
    private Predicate<JournalEntry> doubtful(Graph graph, Collection<Path> wanted, List<Event> events) {
        Roots roots = settings.roots();
        Set<String> asked =
                graph.leadingTo(wanted).stream().map(action -> action.id(roots)).collect(Collectors.toSet());
        Set<String> current = new HashSet<>();
        Set<String> failedScopes = new HashSet<>();
        for (Event event : events) {
            if (event.failure() == null) {
                current.add(event.action().id(roots));
            } else {
                failedScopes.add(graph.scopeOf(event.action()));
            }
        }
        return result -> !current.contains(result.id())
                && (asked.contains(result.id()) || failedScopes.contains(result.scope()));
    }

    /**
     * Records in the journal that some files describe an output, so that a build that changes or removes the output
     * also removes them.
     */
    public static void describe(Roots roots, Path output, List<Path> files, Duration patience, Listener listener)
            throws IOException {
        Map<String, String> inputs = Map.of(roots.name(output), Sha256.of(output));
        try (Workspace workspace = new Workspace(stateDirectory(roots.output()), patience, listener)) {
            Journal journal = new Journal(workspace.directory());
            for (Path file : files) {
                String name = roots.name(file);
                Map<String, String> written = Map.of(name, Sha256.of(file));
                journal.record(
                        new JournalEntry(
                                name, DESCRIPTIONS, true, JournalEntry.UNSOUND, inputs, List.of(), written, 0, ""),
                        List.of());
            }
            journal.tidy();
        }
    }

    /** Removes the files in a folder that {@link #describe} has recorded, unless somebody has changed them. */
    public static void withdrawDescriptions(Roots roots, Path folder, Duration patience, Listener listener)
            throws IOException {
        if (Files.isDirectory(folder)) {
            try (Workspace workspace = new Workspace(stateDirectory(roots.output()), patience, listener)) {
                withdraw(
                        roots,
                        workspace,
                        result -> result.scope().equals(DESCRIPTIONS)
                                && roots.resolve(result.id()).startsWith(folder));
            }
        }
    }

    private static void withdraw(Roots roots, Workspace workspace, Predicate<JournalEntry> selected)
            throws IOException {
        Journal journal = new Journal(workspace.directory());
        new Outputs(roots, journal, new Fingerprints(roots, "", journal.stamps())).withdraw(selected);
    }

    /** Removes what earlier builds published in an output folder, for a build that ends before it has a graph. */
    public static void withdraw(Path project, Path output, Listener listener) throws IOException {
        if (Files.isDirectory(stateDirectory(output))) {
            Roots roots = new Roots(project, output, project);
            try (Workspace workspace = new Workspace(stateDirectory(output), WAIT_TO_WITHDRAW, listener)) {
                withdraw(roots, workspace, result -> true);
            } catch (Workspace.Busy e) {
                listener.warn("Another build is using " + output + ", so the files there are left to it.");
            }
        }
    }
}
