package dev.rocmbitcode.clang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.io.AtomicFiles;
import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.toolchain.Tool;
import dev.rocmbitcode.toolchain.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the driver's plans on disk, so that an unchanged build starts no process.
 *
 * @param project where clang runs
 * @param folders where a plan may be kept, best first
 */
public record RememberingDriver(Toolchain toolchain, Processes processes, Path project, List<Path> folders)
        implements Driver {
    private static final String PREFIX = "driver-";

    /** Arguments that change with each commit must not fill the disk. */
    private static final int MOST_KEPT = 1000;

    @Override
    public DriverPlan plan(List<String> ours, List<String> theirs) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(toolchain.path(Tool.CLANG).toString()));
        command.addAll(Driver.question(ours, theirs));
        String name = PREFIX
                + new Sha256()
                        .add(toolchain.fingerprint())
                        .add(Sha256.of(command))
                        .hex();
        for (Path folder : folders) {
            Optional<String> kept = recall(folder.resolve(name));
            if (kept.isPresent()) {
                return DriverPlan.parse(new Exit(0, kept.get()));
            }
        }
        Exit exit = processes.run(command, Map.of(), project, null);
        DriverPlan plan = DriverPlan.parse(exit);
        if (!followsFromArguments(plan, theirs)) {
            return plan.unstable();
        }
        // A plan that says why arguments are refused is kept too, as a build may go on with other ones.
        if (plan.errors().isEmpty() || plan.errors().stream().allMatch(Arguments::canBeMended)) {
            keep(name, exit.output());
        }
        return plan;
    }

    /** It does not if the driver has read arguments from a file, or has looked for a GCC or a precompiled header. */
    private boolean followsFromArguments(DriverPlan plan, List<String> theirs) {
        return !Arguments.nameMoreArguments(theirs)
                && plan.invocations().stream()
                        .allMatch(invocation -> !invocation.has("-include-pch")
                                && toolchain.systemIncludes().containsAll(ArgumentInputs.builtInFolders(invocation)));
    }

    private static Optional<String> recall(Path file) {
        try {
            String[] parts = Files.readString(file).split("\n", 2);
            boolean sound = parts.length == 2 && parts[0].equals(checksum(file, parts[1]));
            return sound ? Optional.of(parts[1]) : Optional.empty();
        } catch (IOException absentOrDamaged) {
            return Optional.empty();
        }
    }

    private void keep(String name, String output) {
        for (Path folder : folders) {
            try {
                Path file = folder.resolve(name);
                AtomicFiles.write(file, (checksum(file, output) + "\n" + output).getBytes(UTF_8));
                File[] kept = requireNonNullElse(
                        folder.toFile().listFiles((parent, other) -> other.startsWith(PREFIX)), new File[0]);
                if (kept.length > MOST_KEPT) {
                    Files.deleteIfExists(Collections.min(List.of(kept), Comparator.comparingLong(File::lastModified))
                            .toPath());
                }
                return;
            } catch (IOException readOnly) {
                // The next folder may take it. If not, clang is asked again.
            }
        }
    }

    private static String checksum(Path file, String output) {
        return Sha256.of(List.of(String.valueOf(file.getFileName()), output));
    }
}
