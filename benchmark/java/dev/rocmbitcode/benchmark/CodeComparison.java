package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Compares each library of ours with the plain build's. The cells give totals; the target holds for each one. */
record CodeComparison(Setup setup, Contest contest) {
    Row row(String title) throws IOException, InterruptedException {
        Map<Side, List<LibraryCode>> code = new EnumMap<>(Side.class);
        Map<Side, String> cells = new EnumMap<>(Side.class);
        for (Map.Entry<Side, Checkout> entry : contest.checkouts().entrySet()) {
            List<LibraryCode> libraries = read(entry.getValue());
            code.put(entry.getKey(), libraries);
            int exports = libraries.get(0).exports().size();
            cells.put(
                    entry.getKey(),
                    String.format(Locale.ROOT, "%,d exports, %,d instructions", exports, instructions(libraries)));
        }
        List<LibraryCode> ours = code.get(Side.OURS);
        List<LibraryCode> plain = code.get(Side.NINJA);
        if (ours == null || plain == null) {
            return new Row(title, cells, OptionalDouble.empty(), LibraryCode.TARGET, Verdict.NONE);
        }
        List<String> differences = new ArrayList<>();
        for (int index = 0; index < ours.size(); index++) {
            String library = contest.workload().libraries().get(index);
            ours.get(index)
                    .differencesFrom(plain.get(index), "the plain build")
                    .forEach(text -> differences.add(library + ": " + text));
        }
        differences.forEach(System.err::println);
        OptionalDouble ratio = OptionalDouble.of((double) instructions(plain) / instructions(ours));
        return new Row(title, cells, ratio, LibraryCode.TARGET, Verdict.of(differences.isEmpty()));
    }

    private List<LibraryCode> read(Checkout checkout) throws IOException, InterruptedException {
        List<LibraryCode> libraries = new ArrayList<>();
        for (String library : contest.workload().libraries()) {
            libraries.add(LibraryCode.read(setup, checkout.libraries().resolve(library)));
        }
        return libraries;
    }

    private static long instructions(List<LibraryCode> libraries) {
        return libraries.stream().mapToLong(LibraryCode::instructions).sum();
    }
}
