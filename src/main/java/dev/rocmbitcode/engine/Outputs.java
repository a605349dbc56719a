package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.Journal;
import dev.rocmbitcode.engine.state.JournalEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Moves outputs into place and removes old ones. It deletes a file only if its content is still what a build wrote. */
final class Outputs {
    private final Roots roots;
    private final Journal journal;
    private final Fingerprints fingerprints;

    Outputs(Roots roots, Journal journal, Fingerprints fingerprints) {
        this.roots = roots;
        this.journal = journal;
        this.fingerprints = fingerprints;
    }

    /** Moves a finished file into place. A file that already has that content and mode keeps its modification time. */
    void install(Path finished, String name, String digest) throws IOException {
        if (!digest.equals(fingerprints.digest(name))
                || Files.isExecutable(finished) != Files.isExecutable(roots.resolve(name))) {
            AtomicFiles.move(finished, roots.resolve(name), roots.output().toString());
            fingerprints.wrote(name, digest);
        }
    }

    /** Deletes the files that an earlier build wrote in one of the graph's scopes and that no action writes now. */
    void removeDead(Graph graph, Predicate<Path> mustStay) throws IOException {
        for (JournalEntry result : journal.results()) {
            if (graph.plans(result.scope())) {
                for (String name : result.outputs().keySet()) {
                    if (!graph.owns(roots.resolve(name)) && !mustStay.test(roots.resolve(name))) {
                        remove(name);
                    }
                }
                if (!graph.owns(roots.resolve(result.id()))) {
                    journal.forget(result.id());
                }
            }
        }
    }

    /** Deletes what the parts of an action wrote in earlier runs, except for the parts that it has now. */
    void removeOldParts(Action action, List<Action> parts) throws IOException {
        Path folder = Fork.folderOf(action.outputs().get(0));
        if (folder.toFile().exists()) {
            Set<String> current = new HashSet<>();
            parts.forEach(part -> current.add(part.id(roots)));
            for (JournalEntry result : journal.results()) {
                if (roots.resolve(result.id()).startsWith(folder) && !current.contains(result.id())) {
                    for (String name : result.outputs().keySet()) {
                        remove(name);
                    }
                    journal.forget(result.id());
                }
            }
        }
    }

    /** Removes the published outputs of the journal entries that {@code doubtful} selects. */
    void withdraw(Predicate<JournalEntry> doubtful) throws IOException {
        for (JournalEntry result : journal.results()) {
            if (result.published() && doubtful.test(result)) {
                for (String name : result.outputs().keySet()) {
                    remove(name);
                }
            }
        }
    }

    private void remove(String name) throws IOException {
        if (!journal.wrote(name, fingerprints.digest(name))) {
            return;
        }
        Path file = roots.resolve(name);
        Files.deleteIfExists(file);
        fingerprints.wrote(name, Fingerprints.ABSENT);
        Path folder = file.getParent();
        // Remove the folders that are now empty. File.delete refuses any other.
        while (folder != null
                && folder.startsWith(roots.output())
                && !Files.isSymbolicLink(folder)
                && folder.toFile().delete()) {
            folder = folder.getParent();
        }
    }
}
