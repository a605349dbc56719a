package dev.rocmbitcode.benchmark;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The command line. */
record Options(Set<Case> cases, Set<Side> sides, int repeats, int coldRepeats, boolean help) {
    /** Fewer runs cannot resolve a few tenths of a second between two Maven starts. */
    private static final int FEWEST_AGAINST_SKIP = 5;

    static Options parse(List<String> arguments) {
        Set<Case> cases = EnumSet.noneOf(Case.class);
        Set<Side> sides = EnumSet.allOf(Side.class);
        int repeats = FEWEST_AGAINST_SKIP;
        int coldRepeats = 3;
        boolean help = false;
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            switch (argument) {
                case "-h", "--help" -> help = true;
                case "--repeats" -> repeats = count(argument, rest);
                case "--cold-repeats" -> coldRepeats = count(argument, rest);
                case "--ours-only" -> sides = EnumSet.of(Side.OURS);
                case "--peers-only" -> sides = EnumSet.of(Side.NINJA, Side.CCACHE);
                case "--no-ccache" -> sides = EnumSet.of(Side.OURS, Side.NINJA);
                case "all" -> cases.addAll(EnumSet.allOf(Case.class));
                default -> cases.add(named(argument));
            }
        }
        if (cases.isEmpty()) {
            Arrays.stream(Case.values()).filter(Case::runsByDefault).forEach(cases::add);
        }
        return new Options(cases, sides, repeats, coldRepeats, help);
    }

    Set<Side> sidesWithoutCcache() {
        Set<Side> others = EnumSet.copyOf(sides);
        others.remove(Side.CCACHE);
        return others;
    }

    int repeatsAgainstSkip() {
        return Math.max(repeats, FEWEST_AGAINST_SKIP);
    }

    static String usage() {
        StringBuilder text = new StringBuilder("""
                Usage: scripts/benchmark [option...] [case...]

                  --repeats N       runs of each short case (5; at least 5 where it is compared with -Drocm.skip)
                  --cold-repeats N  runs of each long cold build (3; always 1 with ccache or in a small heap)
                  --ours-only, --peers-only, --no-ccache
                                    leave columns out

                Cases ("all" for every one; with none named, all but thousand):
                """);
        for (Case each : Case.values()) {
            text.append(String.format(Locale.ROOT, "  %-17s %s%n", each.id(), each.title()));
        }
        return text.toString();
    }

    private static Case named(String id) {
        return Arrays.stream(Case.values())
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + id + "' is neither a case nor an option."));
    }

    private static int count(String option, Iterator<String> rest) {
        String value = rest.hasNext() ? rest.next() : "";
        if (!value.matches("[1-9][0-9]{0,3}")) {
            throw new IllegalArgumentException(option + " takes a number from 1 to 9999, not '" + value + "'.");
        }
        return Integer.parseInt(value);
    }
}
