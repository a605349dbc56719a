package dev.rocmbitcode.feature.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.CMakeText;
import dev.rocmbitcode.feature.test.check.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The results as calls of a function in RocmBitcode.cmake, which shows them to ctest. Users keep copies of that module, so the calls must not change. */
public record CTestResults(Path output) {
    /** Writes them if CMake has configured this output folder, and returns their file. */
    public Optional<Path> write(List<TestResult> results) throws IOException {
        Path file = output.resolve("obj/.cmake/results.cmake");
        if (!Files.exists(file.resolveSibling("templates.cmake"))) {
            return Optional.empty();
        }
        AtomicFiles.write(
                file,
                results.stream()
                        .map(result -> Stream.of(
                                        result.suite().toString(),
                                        result.name(),
                                        result.verdict().status().name(),
                                        result.verdict().message())
                                .map(text -> CMakeText.quote(text.replace("\0", "")))
                                .collect(joining(" ", "_rocm_bitcode_result(", ")\n")))
                        .collect(joining())
                        .getBytes(UTF_8));
        return Optional.of(file);
    }
}
