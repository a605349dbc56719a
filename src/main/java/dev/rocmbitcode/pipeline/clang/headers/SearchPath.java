package dev.rocmbitcode.pipeline.clang.headers;

import dev.rocmbitcode.base.io.Roots;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a compile looks for headers.
 *
 * @param quoted searched for quoted names only, first
 * @param angled searched for all names, in order
 * @param ignored folders that clang was given but skips, because they are missing or duplicates
 */
public record SearchPath(List<Path> quoted, List<Path> angled, List<Path> ignored) {
    /** What the compiler prints when it is given {@code -v}. */
    public static final Pattern REPORT = Pattern.compile("(?s)clang -cc1 version .*?\nEnd of search list\\.\r?\n");

    /** The folders, below one on the search path, that hold the headers of ROCm's own libraries. */
    public static final List<String> ROCM_FOLDERS =
            List.of("hip", "hsa", "rocprim", "hipcub", "thrust", "rocwmma", "rocrand", "hiprand");

    private static final Pattern IGNORED = Pattern.compile("ignoring \\w+ directory \"(.*)\"");

    /** Parses the search path from clang's output. Empty if there is none, or if it has header maps or frameworks. */
    public static Optional<SearchPath> reported(String output, Path directory) {
        Matcher report = REPORT.matcher(output);
        if (!report.find()) {
            return Optional.empty();
        }
        List<Path> quoted = new ArrayList<>();
        List<Path> angled = new ArrayList<>();
        Set<Path> ignored = new LinkedHashSet<>();
        List<Path> open = null;
        for (String line : report.group().lines().toList()) {
            Matcher left = IGNORED.matcher(line);
            if (line.endsWith(" (headermap)") || line.endsWith(" (framework directory)")) {
                return Optional.empty();
            } else if (line.startsWith("#include ")) {
                open = line.startsWith("#include <") ? angled : quoted;
            } else if (open != null && line.startsWith(" ")) {
                open.add(resolve(directory, line.substring(1)));
            } else if (left.matches()) {
                ignored.add(resolve(directory, left.group(1)));
            }
        }
        ignored.removeAll(angled);
        return Optional.of(new SearchPath(quoted, angled, List.copyOf(ignored)));
    }

    /**
     * Resolves a path that clang was given or has printed, without a leading {@code ./}, which clang drops in some
     * places and not in others.
     */
    public static Path resolve(Path directory, String name) {
        Path path = Path.of(name);
        while (path.startsWith(".") && path.getNameCount() > 1) {
            path = path.subpath(1, path.getNameCount());
        }
        return path.toString().equals(".") ? directory : directory.resolve(path);
    }

    /** Whether this search path starts with the expected folders, apart from any that do not exist. */
    public boolean startsWith(SearchPath expected) {
        List<Path> first =
                expected.angled.stream().filter(folder -> !isMissing(folder)).toList();
        return quoted.equals(expected.quoted.stream()
                        .filter(folder -> !isMissing(folder))
                        .toList())
                && angled.size() >= first.size()
                && angled.subList(0, first.size()).equals(first);
    }

    private boolean isMissing(Path folder) {
        return ignored.contains(folder) && !Files.isDirectory(folder);
    }

    /** The folders that are searched for a name, in order. A quoted name is first looked for beside its includer. */
    List<Path> folders(Include include, @Nullable Path beside) {
        if (!include.quoted()) {
            return angled;
        }
        List<Path> folders = new ArrayList<>();
        if (beside != null) {
            folders.add(beside);
        }
        folders.addAll(quoted);
        folders.addAll(angled);
        return folders;
    }

    /** The header that an include resolves to, spelled as clang spells it, or null if there is none. */
    @Nullable
    public Path find(Include include, @Nullable Path includer, SourceFiles files) {
        for (Path folder : folders(include, includer == null ? null : includer.getParent())) {
            Path candidate = folder.resolve(include.name());
            if (files.isFile(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    /** Each name by which a file could have been found. */
    public List<String> names(Path file) {
        return Stream.concat(quoted.stream(), angled.stream())
                .filter(file::startsWith)
                .map(folder -> Roots.below(folder, file))
                .toList();
    }
}
