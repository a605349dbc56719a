package dev.rocmbitcode.feature.test.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the resource usage figures that the AMDGPU back end writes in comments after each function of its assembly. */
public final class AssemblyListing {
    static final Pattern FUNCTION = Pattern.compile(".*; -- Begin function (.*)");
    private static final Pattern FIGURE = Pattern.compile("; (\\w+)(?::| =) (.+?)(?: bytes/workgroup.*)?");
    private static final Pattern ASSIGNMENT = Pattern.compile("\\s*(?:\\.set )?(\"[^\"]*\"|[\\w.$]+)(?:,| =) (.+)");
    private static final String KERNEL = "; Kernel info:";

    private final Map<String, Map<String, String>> functions = new HashMap<>();
    private final Map<String, String> assignments = new HashMap<>();
    private final CallGraph calls = new CallGraph();
    private final FigureExpressions expressions;
    private Map<String, String> current = new HashMap<>();
    private Set<String> bounded = Set.of();

    private AssemblyListing(GpuTarget target) {
        expressions = new FigureExpressions(target, assignments);
    }

    /** Reads an assembly file. {@code imports} are the symbols that the module uses and does not define. */
    public static AssemblyListing read(Path assembly, GpuTarget target, Collection<String> imports) throws IOException {
        AssemblyListing listing = new AssemblyListing(target);
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(assembly), UTF_8))) {
            in.lines().forEach(listing::accept);
        }
        listing.bounded = listing.calls.bounded(imports, listing::aliasee);
        return listing;
    }

    private void accept(String line) {
        Matcher parts = FUNCTION.matcher(line);
        if (parts.matches()) {
            current = functions.computeIfAbsent(parts.group(1), name -> new HashMap<>());
            calls.begin(parts.group(1));
        } else if (line.equals(KERNEL)) {
            current.put(KERNEL, "");
        } else if (parts.usePattern(FIGURE).matches()) {
            current.put(parts.group(1), parts.group(2));
        } else if (parts.usePattern(ASSIGNMENT).matches()) {
            assignments.put(parts.group(1).replace("\"", ""), parts.group(2));
        } else {
            calls.instruction(line);
        }
    }

    /** The function that a symbol stands for: itself, unless it is an alias. */
    String aliasee(String symbol) {
        return assignments.getOrDefault(symbol, symbol).replace("\"", "");
    }

    /** The figures of a function, or of an alias of one; empty for any other symbol. */
    public Optional<Usage> usage(String symbol, String shown) {
        String name = aliasee(symbol);
        return Optional.ofNullable(functions.get(name))
                .map(figures -> new Usage(
                        symbol,
                        shown,
                        figures.containsKey(KERNEL),
                        figure(figures, "codeLenInByte"),
                        registers(figures, "NumVgprs"),
                        registers(figures, "NumSgprs"),
                        figure(figures, "ScratchSize"),
                        figures.containsKey(KERNEL) ? figure(figures, "LDSByteSize") : 0,
                        !bounded.contains(name) || expressions.evaluate('"' + name + ".has_dyn_sized_stack\"") > 0));
    }

    /** A kernel's waves for each SIMD. If it calls a function that is compiled later, its registers do not count yet. */
    long occupancy(String kernel) {
        return figure(functions.getOrDefault(kernel, Map.of()), "Occupancy");
    }

    /** The size of all functions. */
    long codeBytes() {
        List<Long> sizes = functions.values().stream()
                .map(figures -> figure(figures, "codeLenInByte"))
                .toList();
        return sizes.contains((long) Usage.UNKNOWN)
                ? Usage.UNKNOWN
                : sizes.stream().mapToLong(size -> size).sum();
    }

    /**
     * A register count. The Total figure is preferred where there is one, as it includes registers that the code does
     * not name.
     */
    private int registers(Map<String, String> figures, String name) {
        return (int) figure(figures, figures.containsKey("Total" + name) ? "Total" + name : name);
    }

    private long figure(Map<String, String> figures, String name) {
        return expressions.evaluate(figures.getOrDefault(name, ""));
    }
}
