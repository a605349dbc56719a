package dev.rocmbitcode.feature.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.coverage.Coverage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the last run of the tests found, which the report shows. */
public record LastRun(
        List<Row> tests, @Json.MayBeAbsent @Nullable Coverage coverage) {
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
        return output.resolve("obj/tests.json");
    }

    /** Returns its file. */
    public Path write(Path output) throws IOException {
        AtomicFiles.write(file(output), Json.line(this).getBytes(UTF_8));
        return file(output);
    }

    public static Optional<LastRun> read(Path output) throws IOException {
        return Files.exists(file(output)) ? Optional.of(Json.read(file(output), LastRun.class)) : Optional.empty();
    }

    /** Deletes it, with its files for coverage. */
    public static void delete(Path output) throws IOException {
        Optional<Coverage> coverage = read(output).map(LastRun::coverage);
        for (Path file : coverage.map(known -> known.files(output).keySet()).orElse(Set.of())) {
            Files.deleteIfExists(file);
        }
        Files.deleteIfExists(file(output));
    }
}
