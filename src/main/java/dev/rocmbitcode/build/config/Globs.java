package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.model.library.FileNames;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.codehaus.plexus.util.DirectoryScanner;
import org.codehaus.plexus.util.SelectorUtils;

/** Finds the files that Maven-style includes and excludes select. */
public final class Globs {
    /**
     * The swap and temporary files of editors that Maven's default excludes miss. A public
     * header's swap file would otherwise be published with it.
     */
    private static final List<String> EDITORS_FILES =
            List.of("**/.*.sw?", "**/.*.kate-swp", "**/.goutputstream-*", "**/*___jb_???___");

    private Globs() {}

    /**
     * The names of the selected files, relative to the folder, with forward slashes, sorted; none if there is no such
     * folder.
     */
    public static List<String> scan(Path folder, List<String> includes, List<String> excludes) {
        return scan(folder, includes, excludes, entered -> {});
    }

    /** Like {@link #scan(Path, List, List)}, and reports each folder that it lists. */
    static List<String> scan(Path folder, List<String> includes, List<String> excludes, Consumer<Path> entering) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        DirectoryScanner scanner = new LinkFollowingScanner(entering);
        scanner.setBasedir(folder.toFile());
        scanner.setIncludes(patterns(includes));
        scanner.setExcludes(patterns(
                Stream.concat(excludes.stream(), EDITORS_FILES.stream()).toList()));
        scanner.addDefaultExcludes();
        scanner.scan();
        return Stream.of(scanner.getIncludedFiles())
                .map(name -> name.replace(File.separatorChar, '/'))
                .sorted()
                .toList();
    }

    /** Whether {@link #scan} would give a name, if there were such a file. */
    static boolean selects(String name, List<String> includes, List<String> excludes) {
        return matchesAny(name, includes) && !matchesAny(name, excludes);
    }

    private static boolean matchesAny(String name, List<String> globs) {
        return Stream.of(patterns(globs))
                .anyMatch(glob -> SelectorUtils.matchPath(glob.endsWith("/") ? glob + "**" : glob, name, "/", true));
    }

    /** A message about the first glob that has no wildcard and names no file, if there is one. */
    static Optional<String> misnamed(String element, Path folder, List<String> globs) {
        return withoutWildcards(globs).stream()
                .filter(glob -> !Files.isRegularFile(folder.resolve(glob)))
                .findFirst()
                .map(glob -> "<" + element + "> names " + glob + ", which is not a file in " + folder + "."
                        + Spelling.hint(glob, candidates(folder)));
    }

    /** The globs that each name one file. */
    static List<String> withoutWildcards(List<String> globs) {
        return Stream.of(patterns(globs))
                .filter(glob -> !glob.matches(".*[*?%].*|.*/"))
                .toList();
    }

    private static List<String> candidates(Path folder) {
        try {
            return scan(folder, List.of("**"), List.of());
        } catch (BuildException loop) {
            // A symbolic link loop that the user's own globs may never reach must not fail the build here.
            return List.of();
        }
    }

    private static String[] patterns(List<String> globs) {
        return globs.stream()
                .map(glob -> glob.startsWith("%")
                        ? glob
                        : FileNames.requireInside("The pattern", glob) + (glob.matches(".*[/\\\\]") ? "/" : ""))
                .toArray(String[]::new);
    }
}
