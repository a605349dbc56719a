package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;

/** Applies replacements to each line of text IR, within a time limit and in little memory. */
public final class Replacer {
    private final List<Replacement> rules;
    private final Set<Replacement> unmatched = new LinkedHashSet<>();
    private final long started = System.nanoTime();
    private final Duration limit;
    private int reads;

    /** Thrown when matching a pattern runs out of time or overflows the stack. */
    public static final class Runaway extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final String pattern;
        private final boolean timedOut;

        private Runaway(Replacement rule, CharSequence line, boolean timedOut) {
            super("the line of " + line.length() + " characters that starts with '"
                    + line.subSequence(0, Math.min(line.length(), 40)) + "'");
            this.pattern = rule.pattern().pattern();
            this.timedOut = timedOut;
        }

        public String pattern() {
            return pattern;
        }

        /** Whether it ran out of time; otherwise it ran out of stack. */
        public boolean timedOut() {
            return timedOut;
        }
    }

    Replacer(List<Replacement> rules, Duration limit) {
        this.rules = rules;
        this.limit = limit;
        rules.stream().filter(rule -> !rule.optional()).forEach(unmatched::add);
    }

    /** The non-optional replacements that have matched nothing. */
    List<Replacement> unmatched() {
        return List.copyOf(unmatched);
    }

    String line(String line) throws IOException {
        String result = line;
        for (Replacement rule : rules) {
            StringBuilder out = new StringBuilder(0);
            result = apply(rule, result, out, rule.with()) ? out.toString() : result;
        }
        return result;
    }

    /** Applies the replacements to a line that is too long for memory and is held in a file of its own. */
    void longLine(Path line) throws IOException {
        Path next = line.resolveSibling(line.getFileName() + ".next");
        for (Replacement rule : rules) {
            boolean changed;
            // The file is read and written as Latin-1, so the replacement must be given as its UTF-8 bytes too.
            String with = new String(rule.with().getBytes(UTF_8), ISO_8859_1);
            try (FileText text = new FileText(line);
                    Writer out = Files.newBufferedWriter(next, ISO_8859_1)) {
                changed = apply(rule, text, out, with);
            }
            if (changed) {
                Files.move(next, line, REPLACE_EXISTING);
            }
        }
        Files.deleteIfExists(next);
    }

    /** Applies one replacement and tells whether it matched. It writes nothing to {@code out} if it did not. */
    private boolean apply(Replacement rule, CharSequence line, Appendable out, String with) throws IOException {
        try {
            Matcher match = rule.pattern().matcher(new Timed(rule, line));
            if (!match.find()) {
                return false;
            }
            unmatched.remove(rule);
            int end = 0;
            do {
                copy(line, end, match.start(), out);
                expand(with, match, line, out);
                end = match.end();
            } while (match.find());
            copy(line, end, line.length(), out);
            return true;
        } catch (StackOverflowError e) {
            // Java's engine recurses for each repetition of a group.
            throw new Runaway(rule, line, false);
        }
    }

    /**
     * Like {@link Matcher#appendReplacement}, but without holding the line in memory. The syntax of {@code with} has
     * already been checked.
     */
    private static void expand(String with, Matcher match, CharSequence line, Appendable out) throws IOException {
        int i = 0;
        while (i < with.length()) {
            char next = with.charAt(i++);
            if (next != '$') {
                out.append(next == '\\' ? with.charAt(i++) : next);
            } else if (with.charAt(i) == '{') {
                String name = with.substring(i + 1, with.indexOf('}', i));
                copy(line, match.start(name), match.end(name), out);
                i += name.length() + 2;
            } else {
                int group = with.charAt(i++) - '0';
                while (i < with.length()
                        && with.charAt(i) >= '0'
                        && with.charAt(i) <= '9'
                        && group * 10 + with.charAt(i) - '0' <= match.groupCount()) {
                    group = group * 10 + with.charAt(i++) - '0';
                }
                copy(line, match.start(group), match.end(group), out);
            }
        }
    }

    private static void copy(CharSequence line, int from, int to, Appendable out) throws IOException {
        for (int start = from; start < to; start += Math.min(to - start, 1 << 14)) {
            out.append(line, start, start + Math.min(to - start, 1 << 14));
        }
    }

    /**
     * Enforces the time limit. Java's regex engine has none, but it cannot backtrack without calling {@code charAt}.
     */
    private final class Timed implements CharSequence {
        private final Replacement rule;
        private final CharSequence text;

        Timed(Replacement rule, CharSequence text) {
            this.rule = rule;
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if ((++reads & 0xffff) == 0
                    && (Thread.currentThread().isInterrupted()
                            || limit.compareTo(Duration.ofNanos(System.nanoTime() - started)) < 0)) {
                throw new Runaway(rule, text, true);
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
