package dev.rocmbitcode.llvm.ir.edit;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.Substitution;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies replacements to each line of text IR, within a time limit. */
final class Replacer {
    private final List<Substitution> rules;
    private final Map<Substitution, Pattern> patterns = new HashMap<>();
    private final Set<Substitution> unmatched = new LinkedHashSet<>();
    private final long started = System.nanoTime();
    private final Duration limit;
    private final String where;
    private int reads;

    /** {@code where} names the module in messages. */
    Replacer(List<Substitution> rules, Duration limit, String where) {
        this.where = where;
        this.rules = rules;
        this.limit = limit;
        rules.forEach(rule -> patterns.put(rule, Pattern.compile(rule.pattern())));
        rules.stream().filter(rule -> !rule.optional()).forEach(unmatched::add);
    }

    /** The non-optional replacements that have matched nothing. */
    List<Substitution> unmatched() {
        return List.copyOf(unmatched);
    }

    String line(String line) {
        String result = line;
        for (Substitution rule : rules) {
            try {
                Matcher match = requireNonNull(patterns.get(rule)).matcher(new Timed(rule, result));
                if (match.find()) {
                    unmatched.remove(rule);
                    result = match.replaceAll(rule.with());
                }
            } catch (StackOverflowError e) {
                // Java's engine recurses for each repetition of a group.
                throw runaway(
                        rule,
                        result,
                        "repeats a group too often for Java's stack",
                        "Make that repetition possessive, such as (a|b)*+ for (a|b)*, or repeat a character class.");
            }
        }
        return result;
    }

    private BuildException runaway(Substitution rule, CharSequence line, String fault, String remedy) {
        return new BuildException("The replacement '" + rule.pattern() + "' for " + where + " " + fault
                + " on the line of " + line.length() + " characters that starts with '"
                + line.subSequence(0, Math.min(line.length(), 40)) + "'. " + remedy);
    }

    /**
     * Enforces the time limit. Java's regex engine has none, but it cannot backtrack without calling {@code charAt}.
     */
    private final class Timed implements CharSequence {
        private final Substitution rule;
        private final CharSequence text;

        Timed(Substitution rule, CharSequence text) {
            this.rule = rule;
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if ((++reads & 0xffff) == 0
                    && (Thread.currentThread().isInterrupted()
                            || limit.compareTo(Duration.ofNanos(System.nanoTime() - started)) < 0)) {
                throw runaway(
                        rule,
                        text,
                        "did not finish in time",
                        "Anchor it with ^, and make repetitions possessive, such as .*+ for .*, so that it does not backtrack; or raise <timeout>.");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return text.subSequence(from, to);
        }

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
