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

/** Chooses which headers to precompile for which units, from their text alone, so that every build chooses alike. */
public final class PrefixChoice {
    /** About what the header that clang adds to every HIP unit takes to parse, in milliseconds. */
    private static final int BUILT_IN_COST = 450;

    /** Two units compile side by side in less time than it takes to precompile for them. */
    private static final int FEWEST_UNITS = 3;

    private final Map<Path, List<LeadingInclude>> leads = new HashMap<>();
    private final Map<Path, Integer> lengths = new HashMap<>();

    private PrefixChoice() {}

    /** The prefix of each unit that gains from one. */
    public static Map<Path, HeaderPrefix> of(
            Collection<Path> units, SearchPath searchPath, CommandLine commandLine, SourceFiles files) {
        if (units.size() < FEWEST_UNITS) {
            return Map.of();
        }
        PrefixChoice choice = new PrefixChoice();
        units.forEach(unit -> choice.leads.put(unit, LeadingIncludeFinder.of(unit, searchPath, commandLine, files)));
        choice.choose(List.copyOf(units), 0, BUILT_IN_COST, 0);
        Map<Path, HeaderPrefix> prefixes = new HashMap<>();
        choice.lengths.forEach((unit, length) -> prefixes.put(
                unit, new HeaderPrefix(choice.leads(unit).subList(0, length), searchPath, commandLine, files)));
        return prefixes;
    }

    /**
     * Serves units that agree on their first leads, and gives those that are left to a shorter prefix.
     *
     * @param cost of those leads
     * @param shared the cost of the part that they also share with other units
     */
    private List<Path> choose(List<Path> units, int length, int cost, int shared) {
        Map<String, List<Path>> branches = new LinkedHashMap<>();
        List<Path> left = new ArrayList<>();
        for (Path unit : units) {
            if (leads(unit).size() == length) {
                left.add(unit);
            } else {
                branches.computeIfAbsent(leads(unit).get(length).name(), name -> new ArrayList<>())
                        .add(unit);
            }
        }
        for (List<Path> branch : branches.values()) {
            int longer = cost + leads(branch.get(0)).get(length).cost();
            if (branch.size() < FEWEST_UNITS) {
                left.addAll(branch);
            } else {
                // If these units went on alone, the others would lose their prefix or need one of their own.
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

    private List<LeadingInclude> leads(Path unit) {
        return requireNonNull(leads.get(unit));
    }
}
