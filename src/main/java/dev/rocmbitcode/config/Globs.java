package dev.rocmbitcode.config;

import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.error.Spelling;
import dev.rocmbitcode.library.FileNames;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.codehaus.plexus.util.DirectoryScanner;
import org.codehaus.plexus.util.SelectorUtils;

/** Finds the files that Maven-style includes and excludes select. */
public final class Globs {
    private Globs() {}

    /**
     * The names of the selected files, relative to the folder, with forward slashes, sorted; none if there is no such
     * folder.
     */
    public static List<String> scan(Path folder, List<String> includes, List<String> excludes) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        DirectoryScanner scanner = new LinkFollowingScanner();
        scanner.setBasedir(folder.toFile());
        scanner.setIncludes(patterns(includes));
        scanner.setExcludes(patterns(excludes));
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

    /** Fails if an include without wildcards names a file that does not exist. */
    static void requireNamedFiles(Path folder, List<String> includes) {
        misnamed("include", folder, includes).ifPresent(message -> {
            throw new BuildException(message);
        });
    }

    /** A message about the first glob that has no wildcard and names no file, if there is one. */
    static Optional<String> misnamed(String element, Path folder, List<String> globs) {
        return Stream.of(patterns(globs))
                .filter(glob -> !glob.matches(".*[*?%].*|.*/") && !Files.isRegularFile(folder.resolve(glob)))
                .findFirst()
                .map(glob -> "<" + element + "> names " + glob + ", which is not a file in " + folder + "."
                        + Spelling.hint(glob, candidates(folder)));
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
