package dev.rocmbitcode.feature.ship.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.build.config.Globs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Collects files with the links and folders that lead to them, so that each path means the same in a copy. */
final class FileMirror {
    private final SortedSet<String> files = new TreeSet<>();
    private final SortedMap<String, String> links = new TreeMap<>();
    private final SortedSet<String> folders = new TreeSet<>();

    /** Adds a file or an empty folder, unless it does not exist. */
    void add(Path path) throws IOException {
        if (!Files.exists(path)) {
            return;
        }
        Path real = requireNonNull(path.toAbsolutePath().getRoot());
        for (Path name : path.toAbsolutePath()) {
            Path next = real.resolve(name).normalize();
            real = Files.isSymbolicLink(next) ? next.toRealPath() : next;
            if (!real.equals(next)) {
                links.put(next.toString(), real.toString());
            }
            (Files.isDirectory(real) ? folders : files).add(real.toString());
        }
    }

    /** Adds the files in a folder that some globs select. */
    void add(Path folder, String... globs) throws IOException {
        add(folder);
        for (String name : Globs.scan(folder, List.of(globs), List.of())) {
            add(folder.resolve(name));
        }
    }

    SortedSet<String> files() {
        return files;
    }

    SortedMap<String, String> links() {
        return links;
    }

    SortedSet<String> folders() {
        return folders;
    }
}
