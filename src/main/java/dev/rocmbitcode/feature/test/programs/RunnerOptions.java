package dev.rocmbitcode.feature.test.programs;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.test.cpu.CpuPrograms;
import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the CPU runner is set up.
 *
 * @param devices 0 leaves it to the program
 */
public record RunnerOptions(List<String> checks, int devices) {
    /** The check that runs a program again, with its waves in the opposite order. The others are the runtime's. */
    static final String ORDER = "order";

    /** The checks that find hazards. */
    static final List<String> HAZARDS = List.of("races", "unset", "arrays", "host", "leaks", "barriers");

    private static final List<String> CHECKS =
            Stream.concat(HAZARDS.stream(), Stream.of(ORDER)).toList();

    public static RunnerOptions read(@Nullable List<String> testChecks, @Nullable String testDevices) {
        String[] words =
                Stream.concat(Stream.of("all", "none"), CHECKS.stream()).toArray(String[]::new);
        List<String> named = Values.words(testChecks).stream()
                .map(word -> Values.choice("testChecks", word, words))
                .distinct()
                .toList();
        if (named.contains("none") && named.size() > 1) {
            throw new BuildException("<testChecks> has none, and also names checks. Keep one or the other.");
        }
        int devices = Values.count("testDevices", testDevices, 1, 0);
        if (devices > Contract.MOST_DEVICES) {
            throw Values.invalid("testDevices", String.valueOf(devices), "at most " + Contract.MOST_DEVICES);
        }
        return new RunnerOptions(
                CHECKS.stream()
                        .filter(check -> named.isEmpty() || named.contains("all") || named.contains(check))
                        .toList(),
                devices);
    }

    CpuPrograms.Watching watching() {
        return new CpuPrograms.Watching(
                Stream.of("races", "unset", "arrays").anyMatch(checks::contains),
                Stream.of("races", "unset", "host").anyMatch(checks::contains));
    }

    /** The environment variables that tell the runtime, where it would not do the same without them. */
    Map<String, String> variables() {
        Map<String, String> variables = new TreeMap<>();
        if (!checks.equals(CHECKS)) {
            variables.put(Contract.CHECKS, checks.isEmpty() ? "none" : String.join(",", checks));
        }
        if (devices > 0) {
            variables.put(Contract.DEVICES, String.valueOf(devices));
        }
        return variables;
    }
}
