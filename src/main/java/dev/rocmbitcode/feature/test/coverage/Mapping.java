package dev.rocmbitcode.feature.test.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;

/**
 * What clang says of one function's source: regions of it, and how their counts follow from the counters. LLVM's CoverageMappingFormat describes the
 * bytes. AMD's rocm-llvm package has neither llvm-cov nor llvm-profdata, which would read them.
 *
 * <p>Only the function's own text counts. A macro that it uses is one place, whatever the macro holds.
 */
final class Mapping {
    private static final int SKIPPED = 2;
    private static final int BRANCH = 4;
    private static final long GAP = 1L << 31;

    private enum Kind {
        CODE,
        GAP,
        SKIPPED,
        BRANCH
    }

    /** A branch has a second counter, for when its condition is false. A position is a line and a column in one number. */
    private record Region(Kind kind, long counter, long otherwise, long start, long end) {
        int firstLine() {
            return (int) (start >> 32);
        }

        int lastLine() {
            return (int) (end >> 32);
        }
    }

    private final ByteBuffer bytes;
    private final String file;
    private final List<long[]> expressions = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();

    /** {@code files} are those of the translation unit. */
    Mapping(byte[] encoded, List<String> files) {
        bytes = ByteBuffer.wrap(encoded);
        file = LongStream.range(0, number(bytes))
                .mapToObj(i -> files.get((int) number(bytes)))
                .toList()
                .get(0);
        for (long left = number(bytes); left > 0; left--) {
            expressions.add(new long[] {number(bytes), number(bytes)});
        }
        long line = 0;
        for (long left = number(bytes); left > 0; left--) {
            long head = number(bytes);
            long marker = head % 8 == 0 ? head >> 3 : 0;
            long counter = marker == BRANCH ? number(bytes) : head;
            long otherwise = marker == BRANCH ? number(bytes) : 0;
            line += number(bytes);
            long start = line << 32 | number(bytes);
            long lastLine = line + number(bytes);
            long lastColumn = number(bytes);
            Kind kind = marker == BRANCH
                    ? Kind.BRANCH
                    : marker == SKIPPED ? Kind.SKIPPED : lastColumn >= GAP ? Kind.GAP : Kind.CODE;
            // The other regions with no counter of their own are uses of macros, which the region around them speaks
            // for.
            if (head % 8 != 4) {
                regions.add(new Region(kind, counter, otherwise, start, lastLine << 32 | lastColumn % GAP));
            }
        }
    }

    /** Reads the names of a translation unit's files. */
    static List<String> files(byte[] encoded) throws IOException {
        ByteBuffer head = ByteBuffer.wrap(encoded);
        long count = number(head);
        number(head);
        boolean compressed = number(head) > 0;
        InputStream rest = new ByteArrayInputStream(encoded, head.position(), head.remaining());
        try (InputStream in = compressed ? new InflaterInputStream(rest) : rest) {
            ByteBuffer names = ByteBuffer.wrap(in.readAllBytes());
            return LongStream.range(0, count)
                    .mapToObj(i -> {
                        byte[] name = new byte[(int) number(names)];
                        names.get(name);
                        return new String(name, UTF_8);
                    })
                    .toList();
        }
    }

    /** An unsigned LEB128. */
    private static long number(ByteBuffer bytes) {
        byte next = bytes.get();
        return next >= 0 ? next : (next & 0x7f) | number(bytes) << 7;
    }

    String file() {
        return file;
    }

    /** {@code counters} is empty for a function that never ran. */
    FileCounts count(String function, List<Long> counters) {
        List<Region> text =
                regions.stream().filter(region -> region.kind != Kind.BRANCH).toList();
        FileCounts counts = FileCounts.empty();
        if (text.isEmpty()) {
            return counts;
        }
        counts.functions()
                .put(function, new FileCounts.Function(text.get(0).firstLine(), value(text.get(0).counter, counters)));
        for (int line = text.get(0).firstLine(); line <= text.get(0).lastLine(); line++) {
            int own = line;
            countOf(line, text, counters).ifPresent(count -> counts.lines().put(own, count));
        }
        for (Region region : regions) {
            // One side of a constant condition has no counter.
            if (region.kind == Kind.BRANCH && region.counter != 0 && region.otherwise != 0) {
                counts.branches()
                        .add(new FileCounts.Branch(
                                region.firstLine(),
                                (int) region.start,
                                value(region.counter, counters),
                                value(region.otherwise, counters)));
            }
        }
        return counts;
    }

    /** The most of the code that starts on a line, and of the innermost region that the line starts in. Comments and blank lines are skipped regions. */
    private OptionalLong countOf(int line, List<Region> text, List<Long> counters) {
        long position = (long) line << 32 | 1;
        Optional<Region> around = text.stream()
                .filter(region -> region.firstLine() < line
                        ? region.lastLine() >= line
                        : region.kind == Kind.SKIPPED && region.start <= position && region.firstLine() == line)
                .reduce((outer, inner) -> inner);
        return Stream.concat(
                        text.stream().filter(region -> region.kind == Kind.CODE && region.firstLine() == line),
                        around.filter(region -> region.kind != Kind.SKIPPED).stream())
                .mapToLong(region -> value(region.counter, counters))
                .max();
    }

    /** The two lowest bits tell 0, a counter, a difference and a sum apart. A lane that stops at a trap may make a difference negative. */
    private long value(long counter, List<Long> counters) {
        int index = (int) (counter >> 2);
        if (counter % 4 < 2) {
            return counter % 4 == 1 && index < counters.size() ? counters.get(index) : 0;
        }
        long[] operands = expressions.get(index);
        long right = value(operands[1], counters);
        return Math.max(0, value(operands[0], counters) + (counter % 4 == 2 ? -right : right));
    }
}
