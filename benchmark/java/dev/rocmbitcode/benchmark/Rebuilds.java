package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Times builds that have nothing new to compile, each beside the same command with {@code -Drocm.skip}. */
record Rebuilds(Contest contest, int repeats) {
    Row afterClean(String title, double allowance) throws IOException, InterruptedException {
        return measure(title, allowance, Start.CLEANED);
    }

    Row inAnotherCheckout(String title, double allowance) throws IOException, InterruptedException {
        return measure(title, allowance, Start.ELSEWHERE);
    }

    Row unchanged(String title, double allowance) throws IOException, InterruptedException {
        return measure(title, allowance, Start.BUILT);
    }

    private Row measure(String title, double allowance, Start start) throws IOException, InterruptedException {
        Timings timings = new Timings(title);
        Samples skips = new Samples();
        int runs = 0;
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Map.Entry<Side, Checkout> entry : contest.checkouts().entrySet()) {
                if (entry.getKey() == Side.NINJA && start != Start.BUILT) {
                    continue;
                }
                Checkout checkout = prepare(entry.getValue(), start, repeat);
                if (checkout instanceof MavenCheckout maven) {
                    skips.add(maven.skip());
                    timings.add(Side.OURS, maven.build());
                    Trace trace = maven.trace();
                    runs = Math.max(runs, start == Start.BUILT ? trace.actions() : trace.compilerOrOptRuns());
                } else {
                    timings.add(entry.getKey(), checkout.build());
                }
                contest.requireLibraries(checkout);
            }
        }
        if (start != Start.BUILT) {
            // With no cache and no output, Ninja repeats the cold build, which has been timed.
            contest.cold().median(Side.NINJA).ifPresent(seconds -> timings.add(Side.NINJA, seconds));
        }

        String counted = start == Start.BUILT ? "actions run" : "compiler or opt runs";
        String target = "0 " + counted + ", at most " + allowance + " s over skip";
        Map<Side, String> cells = timings.cells();
        OptionalDouble ours = timings.median(Side.OURS);
        if (ours.isEmpty()) {
            return new Row(title, cells, timings.speedup(), target, Verdict.NONE);
        }
        double over = ours.getAsDouble() - skips.median();
        String detail = String.format(Locale.ROOT, " (%+.2f s over skip, %d %s)", over, runs, counted);
        cells.merge(Side.OURS, detail, String::concat);
        return new Row(title, cells, timings.speedup(), target, Verdict.of(runs == 0 && over <= allowance));
    }

    private static Checkout prepare(Checkout checkout, Start start, int repeat) throws IOException {
        return switch (start) {
            case BUILT -> checkout;
            case CLEANED -> {
                checkout.clean();
                yield checkout;
            }
            case ELSEWHERE -> checkout.another(checkout.project().resolveSibling("checkout-" + repeat));
        };
    }

    /** What a build finds in its project folder. */
    private enum Start {
        BUILT,
        CLEANED,
        ELSEWHERE
    }
}
