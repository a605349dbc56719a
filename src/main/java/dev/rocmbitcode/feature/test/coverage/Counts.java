package dev.rocmbitcode.feature.test.coverage;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;

/** The counts of some source files, by their paths from the module's folder. */
public record Counts(SortedMap<String, FileCounts> files) {
    static Counts sum(Collection<Counts> all) {
        SortedMap<String, FileCounts> files = new TreeMap<>();
        all.forEach(counts -> counts.files.forEach((name, file) -> files.merge(name, file, FileCounts::plus)));
        return new Counts(files);
    }

    public Share lines() {
        return Share.sum(files.values().stream().map(FileCounts::lineShare));
    }

    public Share branches() {
        return Share.sum(files.values().stream().map(FileCounts::branchShare));
    }

    /** LCOV's tools take a file's path as it stands, so it is absolute. */
    String lcov(Path project) {
        return files.entrySet().stream()
                .map(file -> file.getValue()
                        .lcov(project.resolve(file.getKey()).normalize().toString()))
                .collect(joining());
    }

    @Override
    public String toString() {
        return "lines " + lines() + ", branches " + branches();
    }
}
