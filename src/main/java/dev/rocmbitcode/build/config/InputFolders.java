package dev.rocmbitcode.build.config;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Collects the folders that a goal takes inputs from, so that the engine can keep outputs out of them. It also records
 * what planning found on disk, so that the watch goal can tell when a plan would come out differently.
 */
public final class InputFolders {

    private final List<UserFiles.Selection> selections = new ArrayList<>();
    private final Map<Scan, Optional<List<String>>> scans = new LinkedHashMap<>();
    private final Map<Path, Boolean> examined = new HashMap<>();

    /** Scans a folder as {@link Globs#scan} does, keeps the names that pass a filter, and records the selection. */
    public List<String> scan(
            String what, Path folder, List<String> includes, List<String> excludes, Predicate<String> filter) {
        selections.add(new UserFiles.Selection(
                what + " in " + folder, folder, name -> filter.test(name) && Globs.selects(name, includes, excludes)));
        Scan scan = new Scan(folder, includes, excludes, filter);
        // Recorded first, because a scan that fails must be watched too.
        scans.put(scan, Optional.empty());
        List<String> names = scan.run(entered -> {});
        scans.put(scan, Optional.of(names));
        return names;
    }

    /** Records that the plan depends on a file, or on whether a path exists. Returns the path. */
    public Path examine(Path path) {
        examined.putIfAbsent(path, Files.exists(path));
        return path;
    }

    /** Each path that was given to {@link #examine}, and whether it existed then. */
    public Map<Path, Boolean> examined() {
        return Map.copyOf(examined);
    }

    /** Each scan, with the names that it gave, or with none if it failed. */
    public Map<Scan, Optional<List<String>>> scans() {
        return Map.copyOf(scans);
    }

    /** Records one input file, which the build must then not write. */
    public void file(String what, Path file) {
        selections.add(new UserFiles.Selection(
                what, requireNonNull(file.getParent()), String.valueOf(file.getFileName())::equals));
    }

    public List<UserFiles.Selection> selections() {
        return List.copyOf(selections);
    }
}
