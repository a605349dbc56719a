package dev.rocmbitcode.pipeline.clang.pch;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.pipeline.clang.headers.CommandLine;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Chooses which headers to precompile for which translation units. It looks only at their text, so that every build
 * makes the same choice.
 */
public final class PrefixChoice {
    /** About how long HIP's runtime wrapper, or the header of all OpenCL's functions, takes to parse, in milliseconds. */
    private static final int BUILT_IN_COST = 450;

    /** Two units compile side by side in less time than it takes to precompile for them. */
    private static final int FEWEST_UNITS = 3;

    private final Map<Path, List<LeadingInclude>> leadingIncludes = new HashMap<>();

    /** For each unit, how many of its leading includes each of its layers reaches to. */
    private final Map<Path, SortedSet<Integer>> layerEnds = new HashMap<>();

    private PrefixChoice() {}

    /** For each unit that gains from one, its layers: ever longer prefixes, each precompiled on top of the last. */
    public static Map<Path, List<HeaderPrefix>> of(
            Language language,
            Collection<Path> units,
            SearchPath searchPath,
            CommandLine commandLine,
            SourceFiles files) {
        if (units.size() < FEWEST_UNITS) {
            return Map.of();
        }
        PrefixChoice choice = new PrefixChoice();
        for (Path unit : units) {
            choice.leadingIncludes.put(unit, LeadingIncludeFinder.of(unit, searchPath, commandLine, files));
        }
        boolean builtIn = language == Language.HIP || commandLine.forced().contains(CommandLine.OPENCL_FUNCTIONS);
        choice.choose(List.copyOf(units), 0, builtIn ? BUILT_IN_COST : 0);
        Map<Path, List<HeaderPrefix>> prefixes = new HashMap<>();
        choice.layerEnds.forEach((unit, ends) -> {
            List<HeaderPrefix> layers = new ArrayList<>();
            for (int end : ends) {
                layers.add(
                        new HeaderPrefix(choice.leadingIncludes(unit).subList(0, end), searchPath, commandLine, files));
            }
            prefixes.put(unit, layers);
        });
        return prefixes;
    }

    /**
     * Chooses layers for units whose first {@code length} leading includes are the same. A layer ends where the units
     * part, so that no header is parsed twice. One also ends before the first project header, so that editing such a
     * header leaves the large layer below it as it is.
     *
     * @param cost the parse time of those includes, beyond the last layer
     */
    private void choose(List<Path> units, int length, int cost) {
        Map<String, List<Path>> branches = new LinkedHashMap<>();
        for (Path unit : units) {
            if (leadingIncludes(unit).size() > length) {
                branches.computeIfAbsent(leadingIncludes(unit).get(length).name(), name -> new ArrayList<>())
                        .add(unit);
            }
        }
        branches.values().removeIf(branch -> branch.size() < FEWEST_UNITS);
        boolean together = branches.size() == 1 && branches.values().contains(units);
        boolean ends = together ? startsProject(units.get(0), length) : isWorthALayer(units.size(), cost);
        if (ends) {
            units.forEach(unit ->
                    layerEnds.computeIfAbsent(unit, key -> new TreeSet<>()).add(length));
        }
        for (List<Path> branch : branches.values()) {
            choose(
                    branch,
                    length + 1,
                    (ends ? 0 : cost)
                            + leadingIncludes(branch.get(0)).get(length).cost());
        }
    }

    private boolean startsProject(Path unit, int index) {
        List<LeadingInclude> all = leadingIncludes(unit);
        return all.get(index).kind() == LeadingInclude.Kind.PROJECT
                && all.subList(0, index).stream().noneMatch(leading -> leading.kind() == LeadingInclude.Kind.PROJECT);
    }

    /** Precompiling takes about a third longer than parsing, and a process of its own. */
    private static boolean isWorthALayer(int units, int cost) {
        return (long) units * cost > cost * 4L / 3 + 150;
    }

    private List<LeadingInclude> leadingIncludes(Path unit) {
        return requireNonNull(leadingIncludes.get(unit));
    }
}
