package dev.rocmbitcode.feature.test.exports;

import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Evaluates the expressions that newer LLVMs print instead of a resource count, when a function calls another that is not
 * compiled yet. An expression with unknown syntax has no value.
 */
final class FigureExpressions {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w.$]+|\\S");

    private final GpuTarget target;
    private final Map<String, String> assignments;
    private final Map<String, Long> values = new HashMap<>();

    /** {@code assignments} has the expression for each symbol, by its name without quotes. */
    FigureExpressions(GpuTarget target, Map<String, String> assignments) {
        this.target = target;
        this.assignments = assignments;
    }

    /** The value, or {@link Usage#UNKNOWN}. */
    long evaluate(String expression) {
        Deque<String> tokens = new ArrayDeque<>();
        TOKEN.matcher(expression).results().forEach(token -> tokens.add(token.group()));
        long value = sum(tokens);
        return tokens.isEmpty() ? value : Usage.UNKNOWN;
    }

    private long sum(Deque<String> tokens) {
        long sum = term(tokens);
        while (take("+", tokens)) {
            long next = term(tokens);
            sum = sum == Usage.UNKNOWN || next == Usage.UNKNOWN ? Usage.UNKNOWN : sum + next;
        }
        return sum;
    }

    private long term(Deque<String> tokens) {
        String name = tokens.isEmpty() || tokens.element().equals("(") ? "" : tokens.remove();
        if (!take("(", tokens)) {
            return name.matches("\\d{1,9}") ? Long.parseLong(name) : symbol(name.replace("\"", ""));
        }
        List<Long> operands = new ArrayList<>();
        do {
            operands.add(sum(tokens));
        } while (take(",", tokens));
        return take(")", tokens) && !operands.contains((long) Usage.UNKNOWN) ? call(name, operands) : Usage.UNKNOWN;
    }

    /** Evaluates a function of LLVM's AMDGPUMCExpr. An empty name stands for plain parentheses. */
    private long call(String name, List<Long> operands) {
        long first = operands.get(0);
        long last = operands.get(operands.size() - 1);
        return switch (name) {
            case "", "max", "or" -> Collections.max(operands);
            // Only on gfx908 are the accumulation registers a separate register file. On later GPUs they follow the
            // VGPRs.
            case "totalnumvgprs" ->
                first == 0 || target.processor().equals("gfx908") ? Math.max(first, last) : (last + 3) / 4 * 4 + first;
            // VCC takes two SGPRs. Before gfx10, XNACK and flat scratch may take up to four more.
            case "extrasgprs" -> target.generation() >= 10 ? 2 * first : 6;
            // The fifth operand is what the kernel's LDS and attributes allow. Occupancy knows what its registers do.
            case "occupancy" -> operands.size() > 4 ? operands.get(4) : Usage.UNKNOWN;
            default -> Usage.UNKNOWN;
        };
    }

    private long symbol(String name) {
        String expression = assignments.get(name);
        if (expression == null) {
            return Usage.UNKNOWN;
        }
        // A provisional zero stops the recursion when functions call each other.
        Long value = values.putIfAbsent(name, 0L);
        if (value == null) {
            value = evaluate(expression);
            values.put(name, value);
        }
        return value;
    }

    private static boolean take(String token, Deque<String> tokens) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }
}
