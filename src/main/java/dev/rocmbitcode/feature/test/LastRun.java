package dev.rocmbitcode.feature.test;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.ChecksummedRecords;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.coverage.Coverage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the last run of the tests found, which the report shows. */
public record LastRun(List<Row> tests, @Nullable Coverage coverage) {
    /** {@code message} says why it did not pass, or has its warnings. */
    public record Row(String suite, String name, Verdict.Status status, String message) {}

    public static LastRun of(List<TestResult> results, Optional<Coverage> coverage) {
        return new LastRun(
                results.stream()
                        .map(result -> new Row(
                                result.suite().toString(),
                                result.name(),
                                result.verdict().status(),
                                result.verdict().message()))
                        .toList(),
                coverage.orElse(null));
    }

    private static Path file(Path output) {
        return output.resolve("obj/last-tests");
    }

    /** Returns its file. */
    public Path write(Path output) throws IOException {
        AtomicFiles.write(file(output), ChecksummedRecords.json(this));
        return file(output);
    }

    /** Empty if there is none, or it is damaged. The next run writes another. */
    public static Optional<LastRun> read(Path output) throws IOException {
        return ChecksummedRecords.json(file(output), LastRun.class);
    }

    public static void delete(Path output) throws IOException {
        Files.deleteIfExists(file(output));
    }
}
