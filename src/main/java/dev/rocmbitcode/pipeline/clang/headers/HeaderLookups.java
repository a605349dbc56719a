package dev.rocmbitcode.pipeline.clang.headers;

import dev.rocmbitcode.engine.state.DiscoveredInput;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Repeats clang's header search, and records each path where a change would make clang find a different file. */
final class HeaderLookups {
    private final SearchPath searchPath;
    private final SourceFiles files;
    private final Set<DiscoveredInput> noted = new HashSet<>();
    private final Set<Path> lookedAt = new HashSet<>();

    HeaderLookups(SearchPath searchPath, SourceFiles files) {
        this.searchPath = searchPath;
        this.files = files;
    }

    void note(DiscoveredInput.Kind kind, Path path) {
        noted.add(new DiscoveredInput(kind, path));
    }

    /** Looks up a header. A quoted name is first looked for in the folder {@code beside}. */
    void header(Include include, @Nullable Path beside) {
        // Clang ignored these folders as missing or duplicate. Such a folder would be searched once it exists or stops
        // being a
        // duplicate, and clang does not say where in the order, so all of them are checked.
        for (Path folder : searchPath.ignored()) {
            look(folder, include.name()).ifPresent(file -> note(DiscoveredInput.Kind.CONTENT, file));
        }
        for (Path folder : searchPath.folders(include, beside)) {
            if (look(folder, include.name()).isPresent() && !include.next()) {
                return;
            }
        }
    }

    /** Looks for a file to embed, which clang does not always list as read. */
    void embed(Include include, List<Path> folders) {
        folders.forEach(
                folder -> look(folder, include.name()).ifPresent(file -> note(DiscoveredInput.Kind.CONTENT, file)));
    }

    /**
     * Looks for a file and records the lookup. If a folder on its path is missing, that folder is recorded instead,
     * which covers every file below it.
     */
    Optional<Path> look(Path folder, String name) {
        Path path = name.startsWith("/") ? Path.of(name) : folder;
        for (String part : name.startsWith("/") ? new String[0] : name.split("/", -1)) {
            try {
                path = path.resolve(part);
            } catch (InvalidPathException noSuchFileCanExist) {
                return Optional.empty();
            }
            if (!files.exists(path)) {
                break;
            }
        }
        lookedAt.add(path);
        return files.isFile(path) ? Optional.of(path) : Optional.empty();
    }

    Set<DiscoveredInput> dependencies() {
        Set<DiscoveredInput> all = new HashSet<>(noted);
        for (Path path : lookedAt) {
            if (!noted.contains(new DiscoveredInput(DiscoveredInput.Kind.CONTENT, path))) {
                all.add(new DiscoveredInput(DiscoveredInput.Kind.PRESENCE, path));
            }
        }
        return all;
    }
}
