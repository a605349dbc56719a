package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Locations;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import dev.rocmbitcode.engine.state.Journal;
import dev.rocmbitcode.engine.state.JournalEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses a build in which an output is also an input, by whatever path or link. */
final class OverlapCheck {
    private static final String REMEDY = " Choose an <outputDirectory> or a <prefix> that is apart from the inputs.";

    private final Graph graph;
    private final Roots roots;
    private final UserFiles userFiles;
    private final List<Path> searched = new ArrayList<>();
    private final Locations locations = new Locations();
    private final Map<Path, Action> writers = new LinkedHashMap<>();
    private final Set<Path> inputs = new HashSet<>();

    OverlapCheck(Graph graph, Roots roots, UserFiles userFiles) {
        this.graph = graph;
        this.roots = roots;
        this.userFiles = userFiles;
        searched.addAll(userFiles.searched());
        searched.addAll(userFiles.neighbours().searched());
    }

    /** Checks for the overlaps that the graph alone shows. It changes no file. */
    void refuseInPlan() throws IOException {
        for (Action action : graph.actions()) {
            for (Path output : action.outputs()) {
                Action other = writers.put(locations.entry(output), action);
                if (other != null) {
                    throw Graph.writtenTwice(other, action, locations.entry(output));
                }
            }
        }
        userFiles.selections().forEach(this::refuseSelected);
        userFiles.neighbours().inputs().forEach(this::refuseSelected);
        Set<Path> seen = new HashSet<>();
        for (Action action : graph.actions()) {
            for (Path input : action.inputs()) {
                if (!graph.writes(input) && seen.add(input)) {
                    noteInput(input, action);
                }
            }
        }
    }

    private void refuseSelected(UserFiles.Selection selection) {
        Path folder = locations.folder(selection.folder());
        for (Map.Entry<Path, Action> writer : writers.entrySet()) {
            Path entry = writer.getKey();
            if (entry.startsWith(folder) && selection.selects().test(Roots.below(folder, entry))) {
                throw refusal(writer.getValue(), entry, "which is among " + selection.what());
            }
        }
    }

    private void noteInput(Path input, Action reader) throws IOException {
        for (Path entry : locations.entriesRead(input)) {
            inputs.add(entry);
            Action writer = writers.get(entry);
            if (writer != null) {
                throw refusal(writer, entry, "which '" + reader.name() + "' reads as " + input);
            }
        }
    }

    /**
     * Checks for the overlaps that only the journal shows: it knows which headers were read and which files a build
     * wrote.
     */
    void refuseByRecord(List<Action> wanted, Journal journal, Fingerprints fingerprints) throws IOException {
        boolean leavesOutputFolder = false;
        for (Action action : wanted) {
            for (Path output : action.outputs()) {
                leavesOutputFolder |= !output.startsWith(roots.output());
                if (isStrangerInOutputFolder(output, journal) && !action.isCopyOf(output)) {
                    throw refusal(
                            action,
                            output,
                            "over a file that no build has written there. Delete that file if it is only an old copy");
                }
                if (isSearched(output) && replacesUsersFile(action, output, journal, fingerprints)) {
                    throw refusal(
                            action,
                            output,
                            "over another file in a folder of the project's headers. Delete that file if it is"
                                    + " only an old copy");
                }
            }
        }
        if (leavesOutputFolder) {
            noteHeaders(new LinkedHashSet<>(wanted), journal);
        }
    }

    private void noteHeaders(Set<Action> wanted, Journal journal) throws IOException {
        Set<String> seen = new HashSet<>();
        for (Action action : wanted) {
            JournalEntry last = journal.result(action.id(roots));
            for (String id : last == null ? List.<String>of() : last.discovered()) {
                if (seen.add(id)) {
                    noteHeaders(journal.set(id), action, wanted);
                }
            }
        }
    }

    /**
     * Fails if an output would overwrite a header that the journal says was read. The journal may be out of date, so
     * only the outputs of actions that this build was asked for are refused.
     */
    private void noteHeaders(InputSet read, Action reader, Set<Action> wanted) throws IOException {
        for (String key : read.values().keySet()) {
            Path file = roots.resolve(Fingerprints.name(key));
            if (Fingerprints.kind(key) == DiscoveredInput.Kind.CONTENT && !file.startsWith(roots.output())) {
                for (Path entry : locations.entriesRead(file)) {
                    inputs.add(entry);
                    Action writer = writers.get(entry);
                    if (writer != null && wanted.contains(writer)) {
                        throw refusal(writer, entry, "which '" + reader.name() + "' reads");
                    }
                }
            }
        }
    }

    private boolean replacesUsersFile(Action action, Path output, Journal journal, Fingerprints fingerprints)
            throws IOException {
        String digest = fingerprints.digest(roots.name(output));
        return !digest.equals(Fingerprints.ABSENT)
                && !journal.wrote(roots.name(output), digest)
                && !action.isCopyOf(output);
    }

    private boolean isSearched(Path file) {
        Path entry = locations.entry(file);
        for (Path folder : searched) {
            if (entry.startsWith(locations.folder(folder))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether a former output must not be deleted, because it is now an input, is in one of the user's include
     * directories, or belongs to another module.
     */
    boolean mustStay(Path dead) {
        Path entry = locations.entry(dead);
        return inputs.contains(entry)
                || isSearched(dead)
                || userFiles.neighbours().writes(entry);
    }

    private static BuildException refusal(Action writer, Path file, String why) {
        return new BuildException("'" + writer.name() + "' would write " + file + ", " + why + "." + REMEDY);
    }

    /** Whether a file is in the way in an output folder that, unlike {@code target}, may hold the user's own files. */
    private boolean isStrangerInOutputFolder(Path output, Journal journal) {
        return output.startsWith(roots.output())
                && !journal.wrote(roots.name(output))
                && Files.isRegularFile(output)
                && userFiles
                        .buildDirectory()
                        .filter(folder -> !locations.entry(output).startsWith(locations.folder(folder)))
                        .isPresent();
    }
}
