package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says what each case measures and what its target is. Cases on one workload share its cold build. */
final class Measurements {
    private final Setup setup;
    private final Options options;
    private final Workloads workloads;
    private final Edits smallEdits;
    private final Edits largeEdits;
    private final Map<String, Contest> built = new HashMap<>();

    Measurements(Setup setup, Options options, Workloads workloads) {
        this.setup = setup;
        this.options = options;
        this.workloads = workloads;
        this.smallEdits = new Edits(workloads::smallEdit, options.repeats());
        this.largeEdits = new Edits(workloads::largeEdit, options.repeats());
    }

    List<Row> of(Case measured) throws IOException, InterruptedException {
        String title = measured.title();
        return switch (measured) {
            case COLD_MATRIX -> List.of(Row.fasterBy(6, title, matrix().cold()));
            case COLD_VARIANT -> List.of(Row.fasterBy(2.2, title, variant().cold()));
            case COLD_SINGLE -> List.of(single(title));
            case COLD_LARGE -> List.of(Row.fasterBy(1.6, title, large().cold()));
            case COLD_LARGE_TWO ->
                List.of(Row.fasterBy(1.2, title, largeForTwoTargets().cold()));
            case COLD_EXPORTS -> List.of(Row.fasterBy(1.3, title, manyExports().cold()));
            case EDIT_EXPORTS ->
                List.of(Row.fasterBy(
                        2.5, title, new Edits(workloads::exportEdit, options.repeats()).byCommand(manyExports())));
            case WATCH_TESTS -> List.of(new TestPrograms(setup, options).underWatch(title));
            case COLD_OPENCL ->
                List.of(Row.fasterBy(
                        2.5,
                        title,
                        built(workloads.openCl(), options.sidesWithoutCcache()).cold()));
            case LONGEST_PATH -> List.of(Row.fasterBy(2.5, title, new LongestPath(large()).timings()));
            case SPLIT -> List.of(new SplitComparison(setup, large()).row(title));
            case EDIT_LARGE -> List.of(Row.fasterBy(3.5, title, largeEdits.byCommand(large())));
            case WATCH_LARGE -> List.of(Row.fasterBy(6, title, largeEdits.underWatch(large())));
            case EDIT -> List.of(Row.fasterBy(1, title, smallEdits.byCommand(matrix())));
            case WATCH_MATRIX -> List.of(Row.fasterBy(1, title, smallEdits.underWatch(matrix())));
            case WATCH -> List.of(Row.fasterBy(1, title, smallEdits.underWatch(variant())));
            case CLEAN -> List.of(rebuilds().afterClean(title, 0.7));
            case CHECKOUT -> List.of(rebuilds().inAnotherCheckout(title, 0.7));
            case UNCHANGED -> unchanged(title);
            case PROGRAMS -> new TestPrograms(setup, options).added(title);
            case THREADS -> List.of(new TestPrograms(setup, options).millionThreads(title));
            case PRODUCT -> new TestPrograms(setup, options).matrixProduct(title);
            case CODE ->
                List.of(
                        new CodeComparison(setup, matrix()).row(title + ", 2 x 2 matrix"),
                        new CodeComparison(setup, large()).row(title + ", large library"));
            case REWRITE -> List.of(new SmallHeap(setup, options).rewrite(title, workloads.bulk()));
            case THOUSAND -> thousand(title);
        };
    }

    private Row single(String title) throws IOException, InterruptedException {
        Contest contest = Contest.create(setup, workloads.oneSource(), options.sidesWithoutCcache());
        return new FixedCost(contest, options.repeats()).row(title);
    }

    private List<Row> unchanged(String title) throws IOException, InterruptedException {
        Row againstSkip = rebuilds().unchanged(title, 0.3);
        // Meeting the target is not winning: Ninja has ended long before Maven has started.
        Row againstNinja = new Row(
                "nothing changed, against Ninja's no-op",
                againstSkip.cells(),
                againstSkip.ratio(),
                "none",
                Verdict.NONE);
        return List.of(againstSkip, againstNinja);
    }

    private List<Row> thousand(String title) throws IOException, InterruptedException {
        SmallHeap smallHeap = new SmallHeap(setup, options);
        Contest contest = smallHeap.build(workloads.thousand());
        return List.of(
                SmallHeap.row("cold, 1,000 sources in a 256 MB heap", contest),
                smallHeap.growth("cold, 1,000 sources against 100", contest, workloads.hundred()),
                new Rebuilds(contest, options.repeatsAgainstSkip()).unchanged(title, 1));
    }

    private Rebuilds rebuilds() throws IOException, InterruptedException {
        return new Rebuilds(matrix(), options.repeatsAgainstSkip());
    }

    /** The only workload with a ccache column, which differs from Ninja's only where the cache is warm. */
    private Contest matrix() throws IOException, InterruptedException {
        return built(workloads.matrix(), options.sides());
    }

    private Contest variant() throws IOException, InterruptedException {
        return built(workloads.oneVariant(), options.sidesWithoutCcache());
    }

    private Contest large() throws IOException, InterruptedException {
        return built(workloads.large(), options.sidesWithoutCcache());
    }

    private Contest manyExports() throws IOException, InterruptedException {
        return built(workloads.manyExports(), options.sidesWithoutCcache());
    }

    private Contest largeForTwoTargets() throws IOException, InterruptedException {
        return built(workloads.largeForTwoTargets(), options.sidesWithoutCcache());
    }

    private Contest built(Workload workload, Set<Side> sides) throws IOException, InterruptedException {
        Contest contest = built.get(workload.name());
        if (contest == null) {
            contest = Contest.create(setup, workload, sides);
            contest.buildCold(options.coldRepeats());
            built.put(workload.name(), contest);
        }
        return contest;
    }
}
