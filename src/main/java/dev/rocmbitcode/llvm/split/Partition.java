package dev.rocmbitcode.llvm.split;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.llvm.ir.edit.UniqueNames;
import dev.rocmbitcode.llvm.ir.text.Global;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Shares a module's roots out among pieces.
 *
 * <p>Each piece optimizes its own copy of all that it calls, so roots with the same large callees belong together. They
 * are put in a row by their chains of heaviest callees, and the row is halved until the parts are small. A cut goes
 * where two neighbours have least in common, and not at the exact middle, so that an edit seldom moves it.
 */
final class Partition {
    /** The cost above which a piece is halved. LLVM needs about a second for it. */
    static final long LARGEST_PIECE = 500_000;

    private static final long SMALL_PIECE = LARGEST_PIECE / 4;

    /** The least share of the cost on each side of a cut. */
    private static final double LEAST_SHARE = 0.3;

    /** How much more work all pieces together may be than the whole. */
    private static final double MOST_WORK = 1.5;

    private static final double MOST_WORK_IN_SMALL_PIECES = 1.1;

    private static final int LONGEST_CHAIN = 64;

    private final UseGraph graph;

    /** A root, with the names of its heaviest callees from the innermost to the root itself. */
    @SuppressWarnings("ArrayRecordComponent") // Arrays.compare and Arrays.mismatch have no counterparts for lists.
    private record Root(Global function, String[] chain) {}

    /** A part of the row, with its two halves if it is worth cutting. Its cost includes all that it calls. */
    private record Stretch(List<Global> functions, long cost, List<Stretch> halves) {
        /** The longest stretches within it that cost no more than a limit, or have no halves. */
        Stream<Stretch> upTo(long limit) {
            return cost <= limit || halves.isEmpty()
                    ? Stream.of(this)
                    : halves.stream().flatMap(half -> half.upTo(limit));
        }
    }

    private Partition(UseGraph graph) {
        this.graph = graph;
    }

    /** Whether all of a module is too little work to be worth splitting. */
    static boolean isSmall(UseGraph graph) {
        return graph.cost(graph.closure(graph.roots())) < 2 * LARGEST_PIECE;
    }

    /** Shares out the roots, and returns those of each piece. */
    static List<List<Global>> of(UseGraph graph) {
        List<Global> roots = graph.roots();
        long whole = graph.cost(graph.closure(roots));
        List<Root> row = roots.stream()
                .map(function -> root(graph, function))
                .sorted((one, other) -> Arrays.compare(one.chain(), other.chain()))
                .toList();
        Stretch all = new Partition(graph).halve(row, whole);
        // Small pieces make an edit cheap. Where they would repeat too much of each other's work, fewer and larger ones
        // may not.
        for (long largest = SMALL_PIECE; largest < whole; largest *= 2) {
            List<Stretch> pieces = all.upTo(largest).toList();
            long work = pieces.stream().mapToLong(Stretch::cost).sum();
            if (work <= (largest < LARGEST_PIECE ? MOST_WORK_IN_SMALL_PIECES : MOST_WORK) * whole) {
                return pieces.stream().map(Stretch::functions).toList();
            }
        }
        return List.of(roots);
    }

    private static Root root(UseGraph graph, Global function) {
        Deque<String> chain = new ArrayDeque<>();
        for (Global link = function; link != null && chain.size() < LONGEST_CHAIN; link = graph.heaviestCallee(link)) {
            chain.push(link.linkage().isLocal() ? UniqueNames.stem(link.spelling()) : link.spelling());
        }
        return new Root(function, chain.toArray(String[]::new));
    }

    private Stretch halve(List<Root> row, long cost) {
        if (row.size() > 1 && cost > SMALL_PIECE) {
            int cut = cut(row);
            List<Root> left = row.subList(0, cut);
            List<Root> right = row.subList(cut, row.size());
            long leftCost = cost(left);
            long rightCost = cost(right);
            // Halving is of no use where both halves need most of the code.
            if (Math.min(leftCost, rightCost) < 0.8 * cost) {
                return new Stretch(functions(row), cost, List.of(halve(left, leftCost), halve(right, rightCost)));
            }
        }
        return new Stretch(functions(row), cost, List.of());
    }

    private int cut(List<Root> row) {
        double total = graph.cost(functions(row));
        double before = 0;
        int best = 0;
        long bestRank = Long.MAX_VALUE;
        for (int i = 1; i < row.size(); i++) {
            before += graph.cost(row.get(i - 1).function());
            String[] chain = row.get(i).chain();
            int common = Arrays.mismatch(row.get(i - 1).chain(), chain);
            common = common < 0 || common == chain.length ? chain.length - 1 : common;
            // Near the middle first; then by what is in common; then by a name, which no other function changes.
            long offMiddle = (long) (1000 * Math.max(0, LEAST_SHARE - Math.min(before, total - before) / total));
            long rank = offMiddle << 40 | (long) common << 32 | scrambled(chain[common]);
            if (rank < bestRank) {
                best = i;
                bestRank = rank;
            }
        }
        return best;
    }

    private static long scrambled(String name) {
        CRC32 checksum = new CRC32();
        checksum.update(name.getBytes(ISO_8859_1));
        return checksum.getValue();
    }

    private long cost(List<Root> row) {
        return graph.cost(graph.closure(functions(row)));
    }

    private static List<Global> functions(List<Root> row) {
        return row.stream().map(Root::function).toList();
    }
}
