package dev.rocmbitcode.headers;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Roots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a compile looks for headers.
 *
 * @param quoted searched for quoted names only, first
 * @param own the project's folders, in order
 * @param system the rest, in no reliable order
 * @param forced whether arguments include headers that no file names
 */
public record SearchPath(List<Path> quoted, List<Path> own, List<Path> system, boolean forced) {

    /** Adds the folders that compiler arguments name, relative to the project, to the configured ones. */
    public static SearchPath of(List<Path> configured, List<Path> builtIn, List<String> arguments, Path project) {
        List<Path> own = new ArrayList<>(configured);
        own.addAll(named(arguments, project, "-I", "--include-directory="));
        List<Path> system = new ArrayList<>(builtIn);
        system.addAll(named(arguments, project, "-isystem", "-idirafter", "-cxx-isystem"));
        // Clang searches a folder that is given both ways as a system folder only.
        own.removeAll(system);
        boolean forced =
                arguments.stream().anyMatch(word -> word.startsWith("-include") || word.startsWith("-imacros"));
        return new SearchPath(named(arguments, project, "-iquote"), own, system, forced);
    }

    private static List<Path> named(List<String> arguments, Path project, String... options) {
        List<Path> folders = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            for (String option : options) {
                if (arguments.get(i).equals(option) && i + 1 < arguments.size()) {
                    folders.add(project.resolve(arguments.get(i + 1)));
                } else if (arguments.get(i).startsWith(option)) {
                    folders.add(project.resolve(arguments.get(i).substring(option.length())));
                }
            }
        }
        return folders;
    }

    /** The project's folders that are searched for a name, in order. */
    List<Path> ownFolders(Include include, @Nullable Path includer) {
        if (!include.quoted()) {
            return own;
        }
        List<Path> folders = new ArrayList<>();
        if (includer != null) {
            folders.add(requireNonNull(includer.getParent()));
        }
        folders.addAll(quoted);
        folders.addAll(own);
        return folders;
    }

    /** The project's header that a name leads to, spelled as clang spells it, or null if it leads to none. */
    @Nullable
    Path resolve(Include include, @Nullable Path includer, SourceFiles files) {
        for (Path folder : ownFolders(include, includer)) {
            Path candidate = folder.resolve(include.name());
            if (files.isFile(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    boolean isSystem(Path file) {
        return system.stream().anyMatch(file::startsWith);
    }

    /** Each name by which a file could have been found. */
    List<String> names(Path file) {
        return Stream.of(quoted, own, system)
                .flatMap(List::stream)
                .filter(file::startsWith)
                .map(folder -> Roots.below(folder, file))
                .toList();
    }
}
