package dev.rocmbitcode.headers;

import dev.rocmbitcode.engine.Dependency;
import dev.rocmbitcode.engine.Job;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns the files that a compile read into all that it depends on, with the headers that it would have preferred. */
public final class HeaderDependencies {
    private final SearchPath searchPath;
    private final SourceFiles files;
    private final boolean argumentsReadClock;
    private final Map<List<Path>, Set<Dependency>> systemGroups = new ConcurrentHashMap<>();

    public HeaderDependencies(SearchPath searchPath, SourceFiles files, List<String> arguments) {
        this.searchPath = searchPath;
        this.files = files;
        this.argumentsReadClock = arguments.stream().anyMatch(Mentions::asksForTheTime);
    }

    /** Reports two groups: the system's headers, which most units have in common, and the project's. */
    public void report(Job job, Path source, List<Path> read) {
        List<Path> system =
                read.stream().filter(searchPath::isSystem).sorted().distinct().toList();
        job.discovered(systemGroups.computeIfAbsent(system, key -> group(key, true)));

        Set<Path> own = new LinkedHashSet<>(List.of(source));
        read.stream().filter(file -> !searchPath.isSystem(file)).forEach(own::add);
        Set<Dependency> group = group(own, searchPath.forced());
        // The source is a declared input. Without it, units that include the same headers share this group too.
        group.remove(new Dependency(Dependency.Kind.CONTENT, source));
        if (argumentsReadClock) {
            group.add(new Dependency(Dependency.Kind.CLOCK, source));
        }
        job.discovered(group);
    }

    private Set<Dependency> group(Collection<Path> read, boolean hasUnnamedHeaders) {
        Set<Dependency> group = new HashSet<>();
        Set<Path> lookedAt = new HashSet<>();
        Set<String> searched = new HashSet<>();
        List<@Nullable Path> computing = new ArrayList<>();
        for (Path file : read) {
            group.add(new Dependency(Dependency.Kind.CONTENT, file));
            Mentions mentions = files.mentions(file);
            mentions.includes().forEach(include -> search(include, file, lookedAt, searched));
            if (mentions.computedInclude() && !searchPath.isSystem(file)) {
                computing.add(file);
            }
            if (mentions.computedProbe()) {
                searchPath
                        .ownFolders(new Include("", true, false), file)
                        .forEach(folder -> group.add(new Dependency(Dependency.Kind.LISTING, folder)));
            }
            if (mentions.clock()) {
                group.add(new Dependency(Dependency.Kind.CLOCK, file));
            }
        }
        if (hasUnnamedHeaders) {
            computing.add(null);
        }
        // A macro may have named any of the files that were read.
        for (Path includer : computing) {
            for (Path file : read) {
                searchPath
                        .names(file)
                        .forEach(name -> search(new Include(name, true, false), includer, lookedAt, searched));
            }
        }
        lookedAt.removeAll(Set.copyOf(read));
        lookedAt.forEach(path -> group.add(new Dependency(Dependency.Kind.PRESENCE, path)));
        return group;
    }

    private void search(Include include, @Nullable Path includer, Set<Path> lookedAt, Set<String> searched) {
        for (Path folder : searchPath.ownFolders(include, includer)) {
            if (look(folder, include.name(), lookedAt) && !include.next()) {
                return;
            }
        }
        if (searched.add(include.name())) {
            searchPath.system().forEach(folder -> look(folder, include.name(), lookedAt));
        }
    }

    /** Notes a file, or the first folder on the way to it that is missing, which stands for all below it. */
    private boolean look(Path folder, String name, Set<Path> lookedAt) {
        Path path = name.startsWith("/") ? Path.of(name) : folder;
        for (String part : name.startsWith("/") ? new String[0] : name.split("/", -1)) {
            try {
                path = path.resolve(part);
            } catch (InvalidPathException noSuchFileCanExist) {
                return false;
            }
            if (!files.exists(path)) {
                break;
            }
        }
        lookedAt.add(path);
        return files.isFile(path);
    }
}
