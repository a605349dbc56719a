package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.feature.test.check.Finding;
import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Reads what the CPU runner has found in the processes of one run. Its findings.cpp writes the file. */
final class FindingsFile {
    private final Path file;
    private final BiFunction<List<String>, Boolean, String> debugging;
    private final Map<String, Finding> findings = new LinkedHashMap<>();

    /** {@code debugging} gives the command line that runs the program under some command, given whether the finding ends the process. */
    FindingsFile(Path file, BiFunction<List<String>, Boolean, String> debugging) {
        this.file = file;
        this.debugging = debugging;
    }

    /** Takes what a process has written. Returns the failure that it ended with, if the runner found one. */
    Optional<Finding> read() throws IOException {
        Optional<Finding> failure = Optional.empty();
        for (String line : Files.exists(file)
                ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
                : List.<String>of()) {
            String[] fields = line.split("\t", 5);
            if (fields.length == 5) {
                Finding finding = new Finding(
                        fields[0], 1, fields[4].replace('\013', '\n'), debugger(fields[0], fields[2], fields[3]));
                findings.merge(finding.identity(), finding, (first, again) -> first.plus(1));
                failure = finding.check().equals(Contract.FAILURE) ? Optional.of(finding) : failure;
            } else if (fields.length == 3) {
                findings.computeIfPresent(fields[0], (identity, known) -> known.plus(Long.parseLong(fields[1])));
            }
        }
        Files.deleteIfExists(file);
        return failure;
    }

    private String debugger(String identity, String earlier, String frames) {
        boolean ends = identity.startsWith(Contract.FAILURE) || identity.startsWith(Contract.UNSUPPORTED);
        List<String> words = new ArrayList<>(
                List.of("gdb", "-q", "-ex", "break " + (ends ? "rocm_cpu_failure" : "rocm_cpu_hazard")));
        if (!earlier.equals("0")) {
            words.addAll(List.of("-ex", "ignore 1 " + earlier));
        }
        // After a crash, gdb stops by itself.
        words.addAll(
                Integer.parseInt(frames) > 0
                        ? List.of("-ex", "run", "-ex", "up " + frames, "--args")
                        : List.of("-ex", "run", "--args"));
        return frames.equals("-1") ? "" : debugging.apply(words, ends);
    }

    List<Finding> findings() {
        return List.copyOf(findings.values());
    }
}
