package dev.rocmbitcode.feature.test.coverage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How often threads reached each part of one source file.
 *
 * @param lines only those with device code
 * @param functions by their symbols
 */
public record FileCounts(SortedMap<Integer, Long> lines, List<Branch> branches, SortedMap<String, Function> functions) {
    /** A condition, and how often it was true and false. */
    public record Branch(int line, int column, long taken, long notTaken) {}

    /** {@code count} is that of its calls. */
    public record Function(int line, long count) {}

    static FileCounts empty() {
        return new FileCounts(new TreeMap<>(), new ArrayList<>(), new TreeMap<>());
    }

    /** The sum, as for another instance of a template or another GPU. */
    FileCounts plus(FileCounts other) {
        FileCounts sum = new FileCounts(new TreeMap<>(lines), new ArrayList<>(), new TreeMap<>(functions));
        other.lines.forEach((line, count) -> sum.lines.merge(line, count, Long::sum));
        other.functions.forEach((name, function) ->
                sum.functions.merge(name, function, (one, two) -> new Function(one.line, one.count + two.count)));
        SortedMap<Branch, Branch> byPlace =
                new TreeMap<>(Comparator.comparingInt(Branch::line).thenComparingInt(Branch::column));
        Stream.concat(branches.stream(), other.branches.stream())
                .forEach(branch -> byPlace.merge(
                        branch,
                        branch,
                        (one, two) ->
                                new Branch(one.line, one.column, one.taken + two.taken, one.notTaken + two.notTaken)));
        sum.branches.addAll(byPlace.values());
        return sum;
    }

    public Share lineShare() {
        return Share.of(lines.values().stream());
    }

    /** Each condition has two branches. */
    public Share branchShare() {
        return Share.of(branches.stream().flatMap(branch -> Stream.of(branch.taken, branch.notTaken)));
    }

    /** Its record in LCOV's format. */
    String lcov(String file) {
        StringBuilder text = new StringBuilder("SF:" + file + "\n");
        functions.forEach((name, function) -> text.append("FN:" + function.line + "," + name + "\n"));
        functions.forEach((name, function) -> text.append("FNDA:" + function.count + "," + name + "\n"));
        text.append(Share.of(functions.values().stream().map(Function::count)).lcov("FN"));
        for (Branch branch : branches) {
            boolean reached = branch.taken + branch.notTaken > 0;
            String start = "BRDA:" + branch.line + "," + branch.column + ",";
            text.append(start + "0," + (reached ? branch.taken : "-") + "\n" + start + "1,"
                    + (reached ? branch.notTaken : "-") + "\n");
        }
        text.append(branchShare().lcov("BR"));
        lines.forEach((line, count) -> text.append("DA:" + line + "," + count + "\n"));
        return text + lineShare().lcov("L") + "end_of_record\n";
    }
}
