package dev.rocmbitcode.feature.test.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Roots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/**
 * What the test programs have reached.
 *
 * @param targets by the GPU's name
 * @param sources the text of each file when it was measured
 * @param idleExports the symbols of the exported functions that no program ran
 * @param failedRuns a line for each counting run that failed, so that its counts may be short
 */
public record Coverage(
        SortedMap<String, Counts> targets,
        SortedMap<String, String> sources,
        List<String> idleExports,
        List<String> failedRuns) {
    public Counts merged() {
        return Counts.sum(targets.values());
    }

    public static Path folder(Path output) {
        return output.resolve("coverage");
    }

    /** An LCOV file for all GPUs, and then one for each. */
    private Map<Path, Counts> files(Path output) {
        Map<Path, Counts> files = new LinkedHashMap<>(Map.of(folder(output).resolve("lcov.info"), merged()));
        targets.forEach((target, counts) -> files.put(folder(output).resolve(target + ".info"), counts));
        return files;
    }

    /** Writes its {@link #files}, and returns them. */
    public Set<Path> write(Roots roots) throws IOException {
        Map<Path, Counts> files = files(roots.output());
        for (Map.Entry<Path, Counts> file : files.entrySet()) {
            AtomicFiles.write(
                    file.getKey(), file.getValue().lcov(roots.project()).getBytes(UTF_8));
        }
        return files.keySet();
    }

    /** Lines for the log. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>(List.of("Coverage: " + merged()));
        if (targets.size() > 1) {
            targets.forEach((target, counts) -> lines.add("  " + target + ": " + counts));
        }
        if (!idleExports.isEmpty()) {
            lines.add("No program ran " + idleExports.size() + " of the exports: "
                    + idleExports.stream().limit(10).collect(joining(", "))
                    + (idleExports.size() > 10 ? " and others, which the report lists" : ""));
        }
        return lines;
    }
}
