package dev.rocmbitcode.clang.pch;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.clang.headers.CommandLine;
import dev.rocmbitcode.clang.headers.SearchPath;
import dev.rocmbitcode.clang.headers.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses which headers to precompile for which translation units. It looks only at their text, so that every build
 * makes the same choice.
 */
public final class PrefixChoice {
    /** About how long clang's HIP runtime wrapper, which every unit includes, takes to parse, in milliseconds. */
    private static final int BUILT_IN_COST = 450;

    /** Two units compile side by side in less time than it takes to precompile for them. */
    private static final int FEWEST_UNITS = 3;

    private final Map<Path, List<LeadingInclude>> leadingIncludes = new HashMap<>();
    private final Map<Path, Integer> lengths = new HashMap<>();

    private PrefixChoice() {}

    /** The prefix of each unit that gains from one. */
    public static Map<Path, HeaderPrefix> of(
            Collection<Path> units, SearchPath searchPath, CommandLine commandLine, SourceFiles files) {
        if (units.size() < FEWEST_UNITS) {
            return Map.of();
        }
        PrefixChoice choice = new PrefixChoice();
        units.forEach(unit ->
                choice.leadingIncludes.put(unit, LeadingIncludeFinder.of(unit, searchPath, commandLine, files)));
        choice.choose(List.copyOf(units), 0, BUILT_IN_COST, 0);
        Map<Path, HeaderPrefix> prefixes = new HashMap<>();
        choice.lengths.forEach((unit, length) -> prefixes.put(
                unit,
                new HeaderPrefix(choice.leadingIncludes(unit).subList(0, length), searchPath, commandLine, files)));
        return prefixes;
    }

    /**
     * Chooses prefixes for units whose first {@code length} leading includes are the same. Returns the units that got
     * none, so that the caller can try a shorter prefix for them.
     *
     * @param cost the parse time of those includes
     * @param shared the parse time of the part that these units also share with other units
     */
    private List<Path> choose(List<Path> units, int length, int cost, int shared) {
        Map<String, List<Path>> branches = new LinkedHashMap<>();
        List<Path> left = new ArrayList<>();
        for (Path unit : units) {
            if (leadingIncludes(unit).size() == length) {
                left.add(unit);
            } else {
                branches.computeIfAbsent(leadingIncludes(unit).get(length).name(), name -> new ArrayList<>())
                        .add(unit);
            }
        }
        for (List<Path> branch : branches.values()) {
            int longer = cost + leadingIncludes(branch.get(0)).get(length).cost();
            if (branch.size() < FEWEST_UNITS) {
                left.addAll(branch);
            } else {
                // If this branch takes a longer prefix, the other units lose theirs or need a separate one. So only the
                // cost beyond the common part counts as a gain.
                left.addAll(choose(branch, length + 1, longer, branch.size() < units.size() ? cost : shared));
            }
        }
        // Precompiling takes about a third longer than parsing.
        if (left.size() >= FEWEST_UNITS && (long) left.size() * (cost - shared) > cost * 4L / 3) {
            left.forEach(unit -> lengths.put(unit, length));
            return List.of();
        }
        return left;
    }

    private List<LeadingInclude> leadingIncludes(Path unit) {
        return requireNonNull(leadingIncludes.get(unit));
    }
}
