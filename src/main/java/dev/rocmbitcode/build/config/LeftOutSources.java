package dev.rocmbitcode.build.config;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that no library compiles because they are in another language, to explain a build that lacks code. */
public record LeftOutSources(ProjectPaths paths, List<Library> libraries) {
    private static final int MOST_SHOWN = 10;

    /** A line for each such language, after a line break. */
    public String hint() {
        Set<Path> taken = new HashSet<>();
        Set<Path> folders = new LinkedHashSet<>();
        for (Library library : libraries) {
            library.sources().all().forEach(set -> {
                taken.addAll(set.files());
                taken.addAll(set.excluded());
                folders.add(set.directory());
            });
        }
        StringBuilder hint = new StringBuilder();
        for (Language language : Language.values()) {
            Path usual = paths.resolve(language.sourceFolder());
            List<String> names = Stream.concat(folders.stream(), Stream.of(usual))
                    .distinct()
                    .flatMap(folder -> Globs.scan(folder, List.of("**"), List.of()).stream()
                            .filter(name -> language == likeliest(folder, name))
                            .map(folder::resolve))
                    .filter(file ->
                            !taken.contains(file) && libraries.stream().noneMatch(library -> compiles(library, file)))
                    .map(file ->
                            file.startsWith(paths.project()) ? Roots.below(paths.project(), file) : file.toString())
                    .distinct()
                    .toList();
            if (!names.isEmpty()) {
                hint.append("\nHint: no library compiles "
                        + names.stream().limit(MOST_SHOWN).collect(joining(", "))
                        + (names.size() > MOST_SHOWN ? " and " + (names.size() - MOST_SHOWN) + " more" : "")
                        + ". Give the library <language>" + language
                        + "</language>, or add a <sourceSet> with that language.");
            }
        }
        return hint.toString();
    }

    /** The language of a file by its extension. A C++ file counts as HIP only in HIP's folder. */
    private @Nullable Language likeliest(Path folder, String name) {
        if (Language.CXX.isSource(name) && !folder.endsWith(Language.HIP.sourceFolder())) {
            return Language.CXX;
        }
        return Stream.of(Language.values())
                .filter(language -> language.isSource(name))
                .findFirst()
                .orElse(null);
    }

    /** Whether a library takes such files from that folder, so that the user's own globs have left this one out. */
    private static boolean compiles(Library library, Path file) {
        return library.sources()
                .all()
                .anyMatch(set -> file.startsWith(set.directory())
                        && set.options().orElse(library.options()).language().isSource(file.toString()));
    }
}
