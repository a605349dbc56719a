package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One workload, checked out once for each side, with the times of its cold builds. */
record Contest(Workload workload, Map<Side, Checkout> checkouts, Timings cold) {
    static Contest create(Setup setup, Workload workload, Set<Side> sides) throws IOException {
        // An attempt that failed may have left its files.
        Folder.delete(setup.directory().resolve(workload.name()));
        Map<Side, Checkout> checkouts = new EnumMap<>(Side.class);
        for (Side side : sides) {
            Path folder = setup.directory()
                    .resolve(workload.name())
                    .resolve(side.name().toLowerCase(Locale.ROOT));
            Path project = folder.resolve("project");
            Path cache = folder.resolve("cache");
            checkouts.put(
                    side,
                    switch (side) {
                        case OURS -> MavenCheckout.create(setup, workload, project, cache);
                        case NINJA -> CMakeCheckout.create(setup, workload, project, Optional.empty());
                        case CCACHE -> CMakeCheckout.create(setup, workload, project, Optional.of(new Ccache(cache)));
                    });
        }
        return new Contest(workload, checkouts, new Timings(workload.name() + ", cold"));
    }

    /**
     * Builds every side in turn from an empty cache and no output. The side with ccache is built only once: it repeats
     * Ninja's work, and is there to fill the cache for other cases.
     */
    void buildCold(int repeats) throws IOException, InterruptedException {
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Map.Entry<Side, Checkout> entry : checkouts.entrySet()) {
                Side side = entry.getKey();
                if (side == Side.CCACHE && cold.median(side).isPresent()) {
                    continue;
                }
                Checkout checkout = entry.getValue();
                checkout.clean();
                checkout.emptyCache();
                cold.add(side, checkout.build());
                requireLibraries(checkout);
                Path logs = Files.createDirectories(coldLogFolder(checkout));
                Files.copy(checkout.stepLog(), logs.resolve(coldLogs(side).size() + ".log"));
            }
        }
    }

    /** A copy of the {@link Checkout#stepLog} of each cold build, since later builds change the original. */
    List<Path> coldLogs(Side side) throws IOException {
        Checkout checkout = checkouts.get(side);
        return checkout == null ? List.of() : Folder.filesEndingIn(".log", coldLogFolder(checkout));
    }

    private static Path coldLogFolder(Checkout checkout) {
        return checkout.project().resolveSibling("cold-logs");
    }

    /** A build that is fast because it made nothing must not count. */
    void requireLibraries(Checkout checkout) throws IOException {
        for (String library : workload.libraries()) {
            if (!checkout.libraries().resolve(library).toFile().isFile()) {
                throw new IOException("The build left no " + library + " in " + checkout.libraries() + ".");
            }
        }
    }

    Optional<MavenCheckout> ours() {
        return Optional.ofNullable(checkouts.get(Side.OURS)).map(MavenCheckout.class::cast);
    }
}
