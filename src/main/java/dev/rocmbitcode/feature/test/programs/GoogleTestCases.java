package dev.rocmbitcode.feature.test.programs;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.feature.test.check.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads GoogleTest's cases from the lines that a program prints. */
final class GoogleTestCases {
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");
    private static final Pattern START = Pattern.compile("\\[ RUN      ] (\\S+)$");
    private static final Pattern END =
            Pattern.compile("\\[ +(OK|FAILED|SKIPPED) +] ([^\\s,]+).*?(?: \\((\\d{1,15}) ms\\))?$");

    /** GoogleTest's, or Catch2's. */
    private static final Pattern FAILURE = Pattern.compile("^\\[  FAILED  ] |\\d: (Failure|FAILED:)$");

    private static final Pattern SUITE = Pattern.compile("\\[-{10}] (?:\\d+ tests? from ([^\\s,]+)(?:, where.*)?$)?");
    private static final String NOT_MODELLED = "The CPU runner does not model ";
    private static final int LINES_KEPT = 50;
    private static final int LONGEST_LINE = 1000;

    private final List<Verdict.Case> cases = new ArrayList<>();
    private final Deque<String> lines = new ArrayDeque<>();
    private final UnaryOperator<String> again;
    private String running = "";
    private String suite = "";
    private boolean failed;

    /** What the children of cases, as in death tests, have said is not modelled. */
    private final Set<String> ofChildren = new HashSet<>();

    private String ofChild = "";

    /** {@code again} gives the end of the message for a case that fails, from its name. */
    GoogleTestCases(UnaryOperator<String> again) {
        this.again = again;
    }

    void read(String coloured) {
        String line = COLOUR.matcher(coloured).replaceAll("");
        Matcher start = START.matcher(line);
        Matcher end = END.matcher(line);
        Matcher heading = SUITE.matcher(line);
        if (heading.find()) {
            suite = heading.group(1) == null ? "" : heading.group(1) + ".*";
            lines.clear();
        } else if (!running.isEmpty() && line.contains(NOT_MODELLED)) {
            ofChild = line.replace('\013', '\n');
            ofChildren.add(line);
        } else if (start.find()) {
            running = start.group(1);
            lines.clear();
            failed = false;
        } else if (end.find() && end.group(2).equals(running)) {
            keep(line.substring(0, end.start()));
            end(
                    switch (end.group(1)) {
                        case "OK" ->
                            ofChild.isEmpty()
                                    ? Verdict.passed(List.of()).printing(String.join("\n", lines))
                                    : Verdict.unsupported(ofChild + "\nA child of the case ended there.");
                        case "SKIPPED" -> Verdict.skipped("The case skipped itself." + lastLines());
                        default -> Verdict.failed("The case failed." + lastLines() + again.apply(running));
                    },
                    end.group(3) == null ? 0 : Long.parseLong(end.group(3)));
        } else {
            failed |= FAILURE.matcher(line).find();
            keep(line);
        }
    }

    private void keep(String line) {
        if (!line.isEmpty()
                && lines.add(line.substring(0, Math.min(line.length(), LONGEST_LINE)))
                && lines.size() > LINES_KEPT) {
            lines.remove();
        }
    }

    /** Ends the case that is running. */
    void end(Verdict verdict, long milliseconds) {
        cases.add(new Verdict.Case(running(), verdict, milliseconds));
        running = "";
        ofChild = "";
        lines.clear();
        failed = false;
    }

    /** Call it before the program is started again. */
    void restart() {
        suite = "";
    }

    /** The name of the case that has begun and not ended. Between a suite's cases it is a glob for those, and else nothing. */
    String running() {
        return running.isEmpty() ? suite : running;
    }

    /** Whether a line of the runtime's came from the child of a case. */
    boolean isOfChild(String line) {
        return ofChildren.stream().anyMatch(seen -> seen.endsWith(line));
    }

    /** Whether a failure has been reported since the last case began or ended. */
    boolean failed() {
        return failed;
    }

    /** The last lines of the running case, each after a line break. */
    String lastLines() {
        return lines.stream().map(line -> "\n" + line).collect(joining());
    }

    List<Verdict.Case> cases() {
        return cases;
    }

    /** The flag that leaves some cases out of those that a program's arguments select. */
    static String without(Collection<String> names, List<String> arguments) {
        String filter = arguments.stream()
                .filter(argument -> argument.startsWith("--gtest_filter="))
                .reduce((earlier, later) -> later)
                .orElse("--gtest_filter=*");
        return filter + (filter.indexOf('-', 2) < 0 ? "-" : ":") + String.join(":", names);
    }
}
