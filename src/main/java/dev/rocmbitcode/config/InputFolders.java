package dev.rocmbitcode.config;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Collects the folders that a goal takes inputs from, so that the engine can keep outputs out of them. */
public final class InputFolders {

    private final List<UserFiles.Selection> selections = new ArrayList<>();

    /** Scans a folder as {@link Globs#scan} does, keeps the names that pass a filter, and records the selection. */
    public List<String> scan(
            String what, Path folder, List<String> includes, List<String> excludes, Predicate<String> filter) {
        selections.add(new UserFiles.Selection(
                what + " in " + folder, folder, name -> filter.test(name) && Globs.selects(name, includes, excludes)));
        return Globs.scan(folder, includes, excludes).stream().filter(filter).toList();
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
