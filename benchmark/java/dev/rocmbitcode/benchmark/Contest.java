package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One workload, checked out once for each side, with the times of its cold builds. */
record Contest(Workload workload, Map<Side, Checkout> checkouts, Timings cold) {
    static Contest create(Setup setup, Workload workload, Set<Side> sides) throws IOException {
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

    /** Builds every side in turn from an empty cache and no output. */
    void buildCold(int repeats) throws IOException, InterruptedException {
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Map.Entry<Side, Checkout> entry : checkouts.entrySet()) {
                Checkout checkout = entry.getValue();
                checkout.clean();
                checkout.emptyCache();
                cold.add(entry.getKey(), checkout.build());
                requireLibraries(checkout);
            }
        }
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
