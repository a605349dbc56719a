package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out a compile's header dependencies: the files that it read, and the paths where a new header would shadow one
 * of them. If the sources cannot be analyzed well enough for that, the compile's result is not cached.
 */
public final class HeaderDependencies {
    private static final Pattern ASSEMBLER_READS = Pattern.compile("(?i)\\.incbin\\b|\\.include\\s*[\\\\\"]");

    private final CommandLine commandLine;
    private final SourceFiles files;
    private final Map<List<?>, Set<DiscoveredInput>> systemGroups = new ConcurrentHashMap<>();

    public HeaderDependencies(CommandLine commandLine, SourceFiles files) {
        this.commandLine = commandLine;
        this.files = files;
    }

    /**
     * Reports the dependencies in two groups: system headers, which most translation units share, and project headers.
     *
     * @param output what the compiler printed, with its search path
     */
    public void report(Job job, Path source, Collection<Path> read, String output) {
        SearchPath searchPath =
                SearchPath.reported(output, commandLine.directory()).orElse(null);
        if (searchPath == null) {
            job.retryNextTime("clang has not listed plain folders as its search path");
            return;
        }
        List<Path> system =
                read.stream().filter(commandLine::trusts).sorted().distinct().toList();
        job.discovered(
                systemGroups.computeIfAbsent(List.of(searchPath, system), key -> systemGroup(searchPath, system)));

        Set<Path> own = new LinkedHashSet<>(List.of(source));
        read.stream().filter(file -> !commandLine.trusts(file)).forEach(own::add);
        HeaderLookups lookups = new HeaderLookups(searchPath, files);
        for (Path file : own) {
            addFile(lookups, file);
            IncludeScan scan = files.scan(file);
            scan.doubt().ifPresent(doubt -> job.retryNextTime(file + " " + doubt));
            if (scan.computedInclude()) {
                addAllNames(lookups, searchPath, read, file.getParent());
            }
        }
        addCommandLine(lookups, source);
        addProbes(job, lookups, own, system);
        Set<DiscoveredInput> group = lookups.dependencies();
        // The source is already a declared input. Leaving it out lets units with the same headers share this group.
        group.remove(new DiscoveredInput(DiscoveredInput.Kind.CONTENT, source));
        job.discovered(group);
    }

    /** Whether text may make the assembler read a file, which no tool reports. */
    public static boolean makesAssemblerRead(String text) {
        return ASSEMBLER_READS.matcher(text).find();
    }

    /** Whether any of the project's files among those that a compile read may make the assembler read a file. */
    public boolean makesAssemblerRead(Collection<Path> read) {
        return read.stream().anyMatch(file -> !commandLine.trusts(file) && makesAssemblerRead(files.text(file)));
    }

    private Set<DiscoveredInput> systemGroup(SearchPath searchPath, List<Path> system) {
        HeaderLookups lookups = new HeaderLookups(searchPath, files);
        system.forEach(file -> addFile(lookups, file));
        addAllNames(lookups, searchPath, system, null);
        return lookups.dependencies();
    }

    private void addFile(HeaderLookups lookups, Path file) {
        lookups.note(DiscoveredInput.Kind.CONTENT, file);
        IncludeScan scan = files.scan(file);
        scan.includes().forEach(include -> lookups.header(include, file.getParent()));
        for (Include embed : scan.embeds()) {
            lookups.embed(embed, List.of(requireNonNull(file.getParent()), commandLine.directory()));
            lookups.embed(embed, commandLine.embedFolders());
        }
        if (scan.clock()) {
            lookups.note(DiscoveredInput.Kind.CLOCK, file);
        }
    }

    /** Looks up every name by which each file could have been included, since a macro may have supplied any of them. */
    private static void addAllNames(
            HeaderLookups lookups, SearchPath searchPath, Collection<Path> read, @Nullable Path beside) {
        for (Path file : read) {
            searchPath.names(file).forEach(name -> lookups.header(new Include(name, true, beside != null), beside));
        }
    }

    private void addCommandLine(HeaderLookups lookups, Path source) {
        for (String name : commandLine.forced()) {
            lookups.header(new Include(name, true, false), commandLine.directory());
            // The driver would use a precompiled header of this name instead of the header.
            Stream.of(".pch", ".gch").forEach(suffix -> lookups.look(commandLine.directory(), name + suffix));
        }
        if (commandLine.macros().stream().anyMatch(IncludeScan::asksForTheTime)) {
            lookups.note(DiscoveredInput.Kind.CLOCK, source);
        }
    }

    private void addProbes(Job job, HeaderLookups lookups, Set<Path> own, List<Path> system) {
        List<Path> all = Stream.concat(own.stream(), system.stream()).toList();
        if (all.stream().noneMatch(file -> files.scan(file).computedProbe())
                && commandLine.macros().stream().noneMatch(macro -> macro.contains("__has_"))) {
            return;
        }
        Map<Path, List<Directive>> directives = new LinkedHashMap<>();
        directives.put(Path.of("the command line"), LogicalLines.directives(commandLine.asText()));
        all.forEach(file -> directives.put(file, files.directives(file)));
        HasIncludeTests probes = new HasIncludeTests(directives);
        probes.obscure().forEach((file, directive) -> {
            if (!commandLine.trusts(file)) {
                job.retryNextTime(file + " tests for a file that it does not name, in " + directive);
            }
        });
        for (Path folder : own.stream().map(Path::getParent).distinct().toList()) {
            probes.names().forEach(name -> lookups.header(name, folder));
        }
    }
}
