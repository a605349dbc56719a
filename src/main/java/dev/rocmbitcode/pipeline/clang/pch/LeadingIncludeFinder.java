package dev.rocmbitcode.pipeline.clang.pch;

import dev.rocmbitcode.pipeline.clang.headers.CommandLine;
import dev.rocmbitcode.pipeline.clang.headers.Include;
import dev.rocmbitcode.pipeline.clang.headers.Preamble;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects the includes that a translation unit starts with, following project headers. It stops at the first thing
 * that could affect a later header, such as code or a conditional.
 */
final class LeadingIncludeFinder {
    private static final Pattern ROCM = Pattern.compile("(" + String.join("|", SearchPath.ROCM_FOLDERS) + ")/[\\w/.]+");
    private static final Pattern STANDARD = Pattern.compile("[a-z_]+|(assert|ctype|errno|float|inttypes|limits|math"
            + "|stdarg|stdbool|stddef|stdint|stdio|stdlib|string|time|unistd)\\.h");

    /** Clang's HIP runtime wrapper has included these already. */
    private static final Set<String> BUILT_IN = Set.of("cmath", "cstdlib");

    private static final Comparator<LeadingInclude> ROCM_FIRST =
            Comparator.comparing(leading -> leading.kind() == LeadingInclude.Kind.STANDARD ? leading.name() : "");

    private final SearchPath searchPath;
    private final SourceFiles files;
    private final List<LeadingInclude> leadingIncludes = new ArrayList<>();
    private final Deque<Path> open = new ArrayDeque<>();
    private final Map<String, Path> guards = new HashMap<>();
    private final List<String> macros = new ArrayList<>();

    private LeadingIncludeFinder(SearchPath searchPath, SourceFiles files) {
        this.searchPath = searchPath;
        this.files = files;
    }

    /**
     * A unit's leading includes, of which any prefix can be precompiled. ROCm and standard library headers do not depend
     * on their order, so those between two project headers are sorted, which lets units that order them differently
     * share a prefix. If an argument force-includes a header, the order may matter and is kept.
     */
    static List<LeadingInclude> of(Path unit, SearchPath searchPath, CommandLine commandLine, SourceFiles files) {
        LeadingIncludeFinder walk = new LeadingIncludeFinder(searchPath, files);
        walk.enter(unit);
        List<LeadingInclude> all = walk.leadingIncludes;
        if (commandLine.forcesOwnHeader()) {
            return all;
        }
        if (!commandLine.forced().isEmpty()) {
            all.removeIf(
                    leading -> leading.kind() == LeadingInclude.Kind.STANDARD && BUILT_IN.contains(leading.name()));
        }
        int start = 0;
        for (int end = 0; end <= all.size(); end++) {
            if (end == all.size() || all.get(end).kind() == LeadingInclude.Kind.PROJECT) {
                all.subList(start, end).sort(ROCM_FIRST);
                start = end + 1;
            }
        }
        return all;
    }

    /**
     * Scans a file, and tells whether all of it was recorded as leading includes and macros, so that scanning may go
     * on.
     */
    private boolean enter(Path file) {
        Preamble preamble = files.preamble(file);
        String guard = preamble.guard();
        if (guard != null && guards.putIfAbsent(guard, file) != null) {
            return false;
        }
        open.push(file);
        boolean plain = true;
        for (Iterator<Preamble.Step> steps = preamble.steps().iterator(); plain && steps.hasNext(); ) {
            Preamble.Step step = steps.next();
            // A macro that the unit itself defines before an include is meant for that header, so stop there.
            plain = step instanceof Preamble.Includes includes
                    ? follow(includes.include(), file)
                    : open.size() > 1 && macros.add(((Preamble.Defines) step).macro());
        }
        open.pop();
        return plain && preamble.whole();
    }

    private boolean follow(Include include, Path includer) {
        Path header = searchPath.find(include, includer, files);
        if (header == null) {
            boolean rocm = ROCM.matcher(include.name()).matches();
            boolean known = rocm || STANDARD.matcher(include.name()).matches();
            if (known) {
                int cost = !rocm
                        ? 50
                        : include.name().startsWith("hip/") || include.name().startsWith("hsa/") ? 550 : 1500;
                add(include.name(), rocm ? LeadingInclude.Kind.ROCM : LeadingInclude.Kind.STANDARD, null, cost);
            }
            return known;
        }
        if (leadingIncludes.stream().anyMatch(leading -> header.equals(leading.file()))) {
            return true;
        }
        if (open.contains(header) || open.size() > 50) {
            return false;
        }
        int earlierMacros = macros.size();
        // A precompiled header must not mention a macro that was defined before it. The project's own headers mostly do
        // use its configuration, and another library's, such as <mpi.h>, mostly do not.
        boolean independent = earlierMacros == 0 || !include.quoted();
        boolean accounted = enter(header);
        Preamble preamble = files.preamble(header);
        Optional<String> name = searchPath.names(header).stream()
                .filter(candidate -> !candidate.contains(">")
                        && header.equals(searchPath.find(new Include(candidate, false, false), null, files)))
                .findFirst();
        if (!preamble.once() || !independent || name.isEmpty()) {
            return accounted;
        }
        // The header is precompiled as a whole, so the macros and include guards inside it need no more tracking.
        macros.subList(earlierMacros, macros.size()).clear();
        guards.values().removeIf(owner -> !open.contains(owner));
        add(name.get(), LeadingInclude.Kind.PROJECT, header, 100 + preamble.size() / 200);
        return true;
    }

    private void add(String name, LeadingInclude.Kind kind, @Nullable Path file, int cost) {
        if (leadingIncludes.stream().noneMatch(leading -> leading.name().equals(name))) {
            leadingIncludes.add(new LeadingInclude(
                    name, kind, file, cost, List.copyOf(open), Map.copyOf(guards), List.copyOf(macros)));
        }
    }
}
