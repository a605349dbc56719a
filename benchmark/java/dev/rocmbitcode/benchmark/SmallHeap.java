package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** Cold builds with Maven's heap limited to 256 MB. One that runs out of memory fails its case. */
record SmallHeap(Setup setup, Options options) {
    private static final long MEGABYTE = 1_000_000;
    private static final long LEAST_TEXT = 200 * MEGABYTE;

    static Row row(String title, Contest contest) {
        Verdict verdict = contest.ours().isPresent() ? Verdict.MET : Verdict.NONE;
        return new Row(title, contest.cold().cells(), contest.cold().speedup(), "builds", verdict);
    }

    /** Leaves ccache out: it would double the longest build, and Ninja's no-op never calls it. */
    Contest build(Workload workload) throws IOException, InterruptedException {
        return build(workload, EnumSet.of(Side.OURS, Side.NINJA));
    }

    /** Sets a finished build beside one of a tenth of its size. */
    Row growth(String title, Contest large, Workload tenth) throws IOException, InterruptedException {
        Contest small = build(tenth, EnumSet.of(Side.OURS));
        if (small.ours().isEmpty() || large.ours().isEmpty()) {
            return row(title, small);
        }
        double time = large.cold().median(Side.OURS).orElseThrow()
                / small.cold().median(Side.OURS).orElseThrow();
        int before = small.ours().get().peakHeap();
        int after = large.ours().get().peakHeap();
        String cell = String.format(Locale.ROOT, "%.1fx the time; heap %d MB against %d MB", time, after, before);
        Verdict verdict = Verdict.of(time <= 10 && after <= 10 * before);
        return new Row(title, Map.of(Side.OURS, cell), OptionalDouble.empty(), "at most 10x", verdict);
    }

    Row rewrite(String title, Workload workload) throws IOException, InterruptedException {
        Contest contest = build(workload, EnumSet.of(Side.OURS));
        if (contest.ours().isEmpty()) {
            return row(title, contest);
        }
        Path text = bulkText(contest.ours().get());
        try (Stream<String> lines = Files.lines(text, ISO_8859_1)) {
            if (lines.anyMatch(line -> line.contains("\"target-cpu\""))) {
                throw new IOException(text + " was not rewritten: it still has target-cpu.");
            }
        }
        Map<Side, String> cells = contest.cold().cells();
        cells.merge(Side.OURS, " (" + Files.size(text) / MEGABYTE + " MB)", String::concat);
        return new Row(title, cells, OptionalDouble.empty(), "builds", Verdict.MET);
    }

    private Contest build(Workload workload, Set<Side> sides) throws IOException, InterruptedException {
        sides.retainAll(options.sides());
        Contest contest = Contest.create(setup, workload, sides);
        for (Map.Entry<Side, Checkout> entry : contest.checkouts().entrySet()) {
            Checkout checkout = entry.getValue();
            double seconds = checkout instanceof MavenCheckout maven ? maven.buildInSmallHeap() : checkout.build();
            contest.cold().add(entry.getKey(), seconds);
            contest.requireLibraries(checkout);
        }
        return contest;
    }

    private static Path bulkText(MavenCheckout checkout) throws IOException {
        for (Path text : checkout.keptText()) {
            if (Files.size(text) >= LEAST_TEXT) {
                return text;
            }
        }
        throw new IOException("The build in " + checkout.project() + " kept no text IR of 200 MB or more.");
    }
}
