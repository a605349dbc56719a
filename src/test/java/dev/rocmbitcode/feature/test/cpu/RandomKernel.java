package dev.rocmbitcode.feature.test.cpu;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random kernel whose lanes read what others write, as IR and as what a wave in step computes. */
final class RandomKernel {
    static final int LANES = 8;

    /** Global memory, two shared arrays, and the first of those through a pointer that hides where it points. */
    private static final List<String> MEMORIES =
            List.of("ptr addrspace(1) %global", "ptr addrspace(3) @one", "ptr addrspace(3) @other", "ptr %flat");

    private static final String PARAMETERS = "(ptr addrspace(1) %global, ptr %flat, ptr addrspace(5) %sum, i32 %lane)";

    private final Random random;
    private final String name;
    private final StringBuilder functions = new StringBuilder();
    private final int[][] memory = new int[3][LANES];
    private final int[] sums = IntStream.range(0, LANES).toArray();
    private final Piece whole;
    private int names;

    /** {@code run} does it for the lanes of a mask. */
    private record Piece(String text, IntConsumer run) {}

    RandomKernel(int seed) {
        random = new Random(seed);
        name = "k" + seed;
        List<Piece> pieces =
                new ArrayList<>(List.of(access(0, true, 0), access(1, true, 0), access(2, true, 0), sequence(3)));
        IntStream.range(0, 3).forEach(place -> pieces.add(access(place, false, 0)));
        pieces.add(access(0, true, 0));
        whole = joined(pieces);
    }

    String text() {
        return functions + "define amdgpu_kernel void @" + name + """
                (ptr addrspace(1) %global) {
                  %sum = alloca i32, addrspace(5)
                  %lane = call i32 @llvm.amdgcn.workitem.id.x()
                  %flat = freeze ptr addrspacecast (ptr addrspace(3) @one to ptr)
                  store i32 %lane, ptr addrspace(5) %sum
                """ + whole.text + "  ret void\n}\n";
    }

    /** What the global memory holds at the end. */
    String result() {
        whole.run.accept((1 << LANES) - 1);
        return IntStream.of(memory[0]).mapToObj(value -> value + " ").collect(joining());
    }

    private Piece sequence(int depth) {
        return joined(
                Stream.generate(() -> piece(depth)).limit(1 + random.nextInt(4)).toList());
    }

    private static Piece joined(List<Piece> pieces) {
        return new Piece(
                pieces.stream().map(Piece::text).collect(joining()),
                mask -> pieces.forEach(piece -> piece.run.accept(mask)));
    }

    private Piece piece(int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0, 1, 2, 3, 4 -> access(random.nextInt(4), random.nextInt(3) == 0, random.nextInt(LANES));
            case 5 -> ballot();
            case 6, 7 -> branch(sequence(depth - 1), random.nextInt(1 << LANES));
            case 8, 9 -> loop(sequence(depth - 1), sequence(depth - 1), random.nextInt(1 << (2 * LANES)));
            default -> call(sequence(depth - 1));
        };
    }

    private Piece access(int place, boolean writes, int distance) {
        String pointer = MEMORIES.get(place).replaceFirst("\\S+$", "%#.at");
        String text = "  %#.far = add i32 %lane, " + distance
                + "\n  %#.index = and i32 %#.far, 7\n  %#.at = getelementptr i32, "
                + MEMORIES.get(place) + ", i32 %#.index\n"
                + (writes
                        ? "  %#.value = load i32, ptr addrspace(5) %sum\n  store i32 %#.value, " + pointer + "\n"
                        : "  %#.value = load i32, " + pointer + "\n" + mix());
        int[] cells = memory[place == 3 ? 1 : place];
        return new Piece(
                named(text),
                mask -> lanes(mask).forEach(lane -> {
                    if (writes) {
                        cells[(lane + distance) % LANES] = sums[lane];
                    } else {
                        sums[lane] = sums[lane] * 31 + cells[(lane + distance) % LANES];
                    }
                }));
    }

    private static String mix() {
        return "  %#.old = load i32, ptr addrspace(5) %sum\n  %#.more = mul i32 %#.old, 31\n  %#.new = add i32 %#.more, %#.value\n  store i32 %#.new, ptr addrspace(5) %sum\n";
    }

    private Piece ballot() {
        return new Piece(
                named("  %#.value = call i32 @llvm.amdgcn.ballot.i32(i1 true)\n" + mix()),
                mask -> lanes(mask).forEach(lane -> sums[lane] = sums[lane] * 31 + mask));
    }

    private Piece branch(Piece body, int takers) {
        return new Piece(
                named("  %#.bits = lshr i32 " + takers
                        + ", %lane\n  %#.takes = trunc i32 %#.bits to i1\n  br i1 %#.takes, label %#.then, label %#.end\n#.then:\n"
                        + body.text + "  br label %#.end\n#.end:\n"),
                mask -> body.run.accept(mask & takers));
    }

    /** A lane leaves between the two parts, in the first of three rounds whose bit it lacks. */
    private Piece loop(Piece first, Piece second, int stays) {
        return new Piece(
                named(
                        "  br label %#.before\n#.before:\n  br label %#.head\n#.head:\n  %#.bit = phi i32 [ %lane, %#.before ], [ %#.next, %#.again ]\n"
                                + first.text
                                + "  %#.bits = lshr i32 " + stays
                                + ", %#.bit\n  %#.stays = trunc i32 %#.bits to i1\n  br i1 %#.stays, label %#.rest, label %#.end\n#.rest:\n"
                                + second.text
                                + "  br label %#.again\n#.again:\n  %#.next = add i32 %#.bit, 8\n  br label %#.head\n#.end:\n"),
                entering -> {
                    for (int mask = entering, round = 0; mask != 0; round++) {
                        first.run.accept(mask);
                        mask &= stays >> (LANES * round);
                        second.run.accept(mask);
                    }
                });
    }

    private Piece call(Piece body) {
        String function = "@" + name + ".f" + names++;
        functions.append("define internal void " + function + PARAMETERS + " {\n" + body.text + "  ret void\n}\n");
        return new Piece("  call void " + function + PARAMETERS + "\n", body.run);
    }

    private String named(String text) {
        return text.replace("#", "n" + names++);
    }

    private static IntStream lanes(int mask) {
        return IntStream.range(0, LANES).filter(lane -> (mask >> lane & 1) != 0);
    }
}
