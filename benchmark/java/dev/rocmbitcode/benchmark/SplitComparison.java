package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Compares a library that was optimized in pieces with the same library optimized whole. It must not be edited yet. */
record SplitComparison(Setup setup, Contest contest) {
    private static final String WHOLE = "-Drocm.splitOptimization=false";
    private static final String PIECE = "optimize piece";

    Row row(String title) throws IOException, InterruptedException {
        if (contest.ours().isEmpty()) {
            return new Row(title, Map.of(), OptionalDouble.empty(), LibraryCode.TARGET, Verdict.NONE);
        }
        // Maven ignores a property that nothing reads, and a library compared with itself would pass.
        Trace cold = Trace.read(contest.coldLogs(Side.OURS).get(0));
        int pieces = cold.runs(PIECE);
        if (pieces == 0) {
            throw new IOException("The library was not split: " + cold.file() + " has no '" + PIECE + "' step.");
        }
        MavenCheckout split = contest.ours().get();
        MavenCheckout whole = split.another(split.project().resolveSibling("whole"));
        whole.buildWith(WHOLE);
        Trace trace = whole.trace();
        if (trace.runs(PIECE) > 0 || trace.runs("optimize") == 0) {
            throw new IOException(
                    WHOLE + " did not optimize the library in one step, according to " + trace.file() + ".");
        }

        String library = contest.workload().libraries().get(0);
        LibraryCode ours = LibraryCode.read(setup, split.libraries().resolve(library));
        LibraryCode reference = LibraryCode.read(setup, whole.libraries().resolve(library));
        List<String> differences = ours.differencesFrom(reference, "the unsplit build");
        differences.forEach(System.err::println);
        String cell = String.format(
                Locale.ROOT,
                "%,d instructions from %d pieces, %,d unsplit (%+.1f%%)",
                ours.instructions(),
                pieces,
                reference.instructions(),
                100.0 * ours.instructions() / reference.instructions() - 100);
        return new Row(
                title,
                Map.of(Side.OURS, cell),
                OptionalDouble.empty(),
                LibraryCode.TARGET,
                Verdict.of(differences.isEmpty()));
    }
}
