package dev.rocmbitcode.feature.watch;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Scan;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Repeats one of a plan's scans, to find the files that its globs select now and did not then, or the reverse. */
final class Listing {
    private final Scan scan;
    private final Optional<List<String>> planned;
    private final Set<Path> entered = new HashSet<>();

    /** {@code planned} is what the scan gave the plan, or empty if it failed. */
    Listing(Scan scan, Optional<List<String>> planned) {
        this.scan = scan;
        this.planned = planned;
    }

    /** The same scan, with what it gives now. */
    Listing now() {
        return new Listing(scan, list());
    }

    /** The files that were added or removed, each with its present state. */
    Map<Path, String> changes() {
        Optional<List<String>> present = list();
        if (present.equals(planned)) {
            return Map.of();
        }
        if (present.isEmpty() || planned.isEmpty()) {
            return Map.of(scan.folder(), present.toString());
        }
        Set<String> differing = new HashSet<>(planned.get());
        for (String name : present.get()) {
            if (!differing.remove(name)) {
                differing.add(name);
            }
        }
        Map<Path, String> changes = new HashMap<>();
        differing.stream().map(scan.folder()::resolve).forEach(file -> changes.put(file, FileStates.describe(file)));
        return changes;
    }

    private Optional<List<String>> list() {
        entered.clear();
        try {
            return Optional.of(scan.run(entered::add));
        } catch (BuildException | UncheckedIOException | IllegalStateException e) {
            // A link loop, which the next plan reports, or a folder that was deleted during the scan.
            return Optional.empty();
        }
    }

    /** The folders that the last look for {@link #changes} listed, or the one in which the first would appear. */
    Set<Path> folders() {
        return entered.isEmpty() ? Set.of(FileStates.nearestFolder(scan.folder())) : Set.copyOf(entered);
    }
}
