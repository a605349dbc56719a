package dev.rocmbitcode.clang.headers;

import dev.rocmbitcode.engine.state.DiscoveredInput;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Repeats clang's search for some names, and notes each place where a change would have made it find another file. */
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

    /** Looks for a header, and for a quoted one first in the given folder. */
    void header(Include include, @Nullable Path beside) {
        // One of these counts once it exists or differs from its twin, and clang does not say where in the order.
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

    /** Notes a file, or the first folder on the way to it that is missing, which stands for all below it. */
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
