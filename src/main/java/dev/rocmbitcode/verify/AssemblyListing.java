package dev.rocmbitcode.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the figures that the AMDGPU back end writes in comments after each function of its assembly. */
public final class AssemblyListing {
    private static final Pattern FUNCTION = Pattern.compile(".*; -- Begin function (.*)");
    private static final Pattern FIGURE = Pattern.compile("; (\\w+)(?::| =) (.+)");
    private static final Pattern ASSIGNMENT = Pattern.compile("\\s*(?:\\.set )?([\\w.$]+)(?:,| =) (.+)");
    private static final Pattern OPERAND = Pattern.compile("[\\w.$]+");

    private final Map<String, Map<String, String>> functions = new HashMap<>();
    private final Map<String, String> assignments = new HashMap<>();
    private final Map<String, Long> values = new HashMap<>();
    private Map<String, String> current = new HashMap<>();

    private AssemblyListing() {}

    public static AssemblyListing read(Path assembly) throws IOException {
        AssemblyListing listing = new AssemblyListing();
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(assembly), UTF_8))) {
            in.lines().forEach(listing::accept);
        }
        return listing;
    }

    private void accept(String line) {
        Matcher parts = FUNCTION.matcher(line);
        if (parts.matches()) {
            current = functions.computeIfAbsent(parts.group(1), name -> new HashMap<>());
        } else if (parts.usePattern(FIGURE).matches()) {
            current.put(parts.group(1), parts.group(2));
        } else if (parts.usePattern(ASSIGNMENT).matches()) {
            assignments.put(parts.group(1), parts.group(2));
        }
    }

    /** The figures of a function, or of an alias of one; empty for a variable. */
    public Optional<Usage> usage(String symbol, String shown) {
        return Optional.ofNullable(functions.get(assignments.getOrDefault(symbol, symbol)))
                .map(figures -> new Usage(
                        symbol,
                        shown,
                        figure(figures, "codeLenInByte"),
                        (int) Math.max(figure(figures, "NumVgprs"), figure(figures, "TotalNumVgprs")),
                        (int) Math.max(figure(figures, "NumSgprs"), figure(figures, "TotalNumSgprs")),
                        figure(figures, "ScratchSize"),
                        0,
                        false));
    }

    private long figure(Map<String, String> figures, String name) {
        return evaluate(figures.getOrDefault(name, "0"));
    }

    /** Newer LLVMs leave a sum of maxima where a function calls one that is not compiled yet. */
    private long evaluate(String expression) {
        return Stream.of(expression.split("\\+", -1))
                .mapToLong(term -> OPERAND.matcher(term)
                        .results()
                        .mapToLong(operand -> value(operand.group()))
                        .max()
                        .orElse(0))
                .sum();
    }

    private long value(String operand) {
        if (operand.matches("\\d{1,18}")) {
            return Long.parseLong(operand);
        }
        // The zero ends the descent where functions call each other.
        Long known = values.putIfAbsent(operand, 0L);
        if (known != null) {
            return known;
        }
        long value = evaluate(assignments.getOrDefault(operand, "0"));
        values.put(operand, value);
        return value;
    }
}
