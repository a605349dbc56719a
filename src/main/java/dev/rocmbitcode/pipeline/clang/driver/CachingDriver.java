package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.llvm.toolchain.DiscoveryCache;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Caches the output of {@code clang -###} on disk, so that an unchanged build starts no process.
 *
 * @param project where clang runs
 * @param folders where a plan may be cached, in order of preference
 */
public record CachingDriver(Toolchain toolchain, Processes processes, Path project, List<Path> folders)
        implements Driver {
    private static final String PREFIX = "driver-";

    /** Limits the cached plans, so that arguments that change with each commit do not fill the disk. */
    private static final int MOST_KEPT = 1000;

    @Override
    public DriverPlan plan(List<String> ours, List<String> theirs) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(toolchain.path(Tool.CLANG).toString()));
        command.addAll(Driver.question(ours, theirs));
        DiscoveryCache<String> cache = new DiscoveryCache<>(
                folders,
                PREFIX
                        + new Sha256()
                                .add(toolchain.fingerprint())
                                .add(Sha256.of(command))
                                .hex(),
                String.class);
        Optional<String> kept = cache.recall();
        if (kept.isPresent()) {
            return DriverPlan.parse(new Exit(0, kept.get()));
        }
        Exit exit = processes.run(command, Map.of(), project, null);
        DriverPlan plan = DriverPlan.parse(exit);
        if (!followsFromArguments(plan, theirs)) {
            return plan.unstable();
        }
        // A plan with only -Werror errors is cached too. The build retries those with other arguments and goes on, so
        // it would otherwise run the driver every time.
        if (plan.errors().stream().allMatch(Arguments::isPromotedWarning)) {
            cache.keep(exit.output(), Map.of());
            folders.forEach(CachingDriver::forgetOldest);
        }
        return plan;
    }

    /**
     * Whether the plan depends only on the arguments and the toolchain, and so may be cached. It depends on more if the
     * driver read arguments from a file, or looked for a GCC or a precompiled header.
     */
    private boolean followsFromArguments(DriverPlan plan, List<String> theirs) {
        return !Arguments.nameMoreArguments(theirs)
                && plan.invocations().stream()
                        .allMatch(invocation -> !invocation.has("-include-pch")
                                && toolchain.systemIncludes().containsAll(ArgumentInputs.builtInFolders(invocation)));
    }

    private static void forgetOldest(Path folder) {
        File[] kept = folder.toFile().listFiles((parent, name) -> name.startsWith(PREFIX));
        if (kept != null && kept.length > MOST_KEPT) {
            boolean unused = Collections.min(List.of(kept), Comparator.comparingLong(File::lastModified))
                    .delete();
        }
    }
}
