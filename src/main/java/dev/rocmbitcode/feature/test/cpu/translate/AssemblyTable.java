package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.llvm.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The instructions of inline assembly that compute a register from others. The resource {@code assembly.txt} lists them. */
final class AssemblyTable {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$([0-3_])");
    private static final Map<String, Row> ROWS = read();

    private AssemblyTable() {}

    /** The types of an instruction's sources and result, and the IR for it. */
    record Row(Type source, Type result, String steps) {
        int sources() {
            return IntStream.rangeClosed(1, 3)
                    .filter(i -> steps.contains("$" + i))
                    .max()
                    .orElse(0);
        }

        boolean readsResult() {
            return steps.contains("$0");
        }

        /** Adds the IR, and returns its result. {@code values} has each operand's. */
        String apply(Code code, List<String> values) {
            String last = "";
            for (String step : steps.split("; ", -1)) {
                String before = last;
                last = code.value(PLACEHOLDER
                        .matcher(step)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                found.group(1).equals("_") ? before : values.get(Integer.parseInt(found.group(1))))));
            }
            return last;
        }
    }

    static Optional<Row> find(String mnemonic) {
        return Optional.ofNullable(ROWS.get(mnemonic));
    }

    private static Map<String, Row> read() {
        Map<String, Row> rows = new HashMap<>();
        for (String line : Resources.text(AssemblyTable.class, "assembly.txt")
                .lines()
                .filter(each -> each.matches("\\w.*"))
                .toList()) {
            String[] columns = line.split(" *\\| *", -1);
            String[] types = columns[1].split(" ", -1);
            Type source = type(types[0]);
            Row row = new Row(source, type(types[types.length - 1]), columns[2].replace("$T", source.toString()));
            Stream.of(columns[0].split(" ", -1)).forEach(mnemonic -> rows.put(mnemonic, row));
        }
        return rows;
    }

    private static Type type(String name) {
        if (name.startsWith("2")) {
            return new Type.Sequence(2, type(name.substring(1)), true);
        }
        return name.startsWith("i")
                ? Type.Scalar.integer(Long.parseLong(name.substring(1)))
                : requireNonNull(Type.FLOATS.get(name));
    }
}
