package dev.rocmbitcode.pipeline.clang.headers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The lines of a C++ file as the preprocessor sees them: continuations joined, comments and blank lines removed. */
final class LogicalLines {
    private static final Pattern SPLICE = Pattern.compile("\\\\[ \\t]*\n");
    private static final Pattern TAKES_HEADER_NAME =
            Pattern.compile("(?s)\\s*(?:#|%:)(?:\\s*(?:include|include_next|import|embed)|.*__has_\\w+\\s*\\()\\s*");
    private static final Set<String> RAW_PREFIXES = Set.of("R", "LR", "uR", "UR", "u8R");

    private final String text;
    private int position;

    LogicalLines(String source) {
        String spliced = source.replace("\r\n", "\n").replace('\r', '\n').replace("\\\n", "");
        spliced = spliced.contains("\\ ") || spliced.contains("\\\t")
                ? SPLICE.matcher(spliced).replaceAll("")
                : spliced;
        text = spliced.startsWith("\uFEFF") ? spliced.substring(1) : spliced;
    }

    /** The directives of a text, including those in inactive {@code #if} branches. */
    static List<Directive> directives(String source) {
        List<Directive> directives = new ArrayList<>();
        LogicalLines lines = new LogicalLines(source);
        byte[] bytes = lines.text.getBytes(ISO_8859_1);
        // A character beyond Latin-1 becomes one byte, unless it is a pair of surrogates.
        boolean aligned = bytes.length == lines.text.length();
        while (lines.position < lines.text.length()) {
            lines.position = aligned ? skipCode(bytes, lines.position) : lines.position;
            String line = lines.next();
            if (line.startsWith("#")) {
                directives.add(Directive.of(line));
            }
        }
        return directives;
    }

    /**
     * Skips the lines that plainly hold no directive, and returns the start of the first other one. It is a shortcut
     * for a JVM that has just started, in which {@link #next} needs half a second for the system's headers.
     */
    private static int skipCode(byte[] text, int from) {
        int line = from;
        for (int at = from; at < text.length - 1; at++) {
            byte next = text[at];
            if (next > '/') {
                continue;
            }
            if (next == '\n') {
                line = at + 1;
            } else if (next == '#' || next == '"' || next == '\'' || (next == '%' && text[at + 1] == ':')) {
                break;
            } else if (next == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
                at = endOfComment(text, at);
            }
        }
        return line;
    }

    /** The index of a comment's last character. */
    private static int endOfComment(byte[] text, int start) {
        int at = start + 2;
        if (text[start + 1] == '/') {
            while (at < text.length && text[at] != '\n') {
                at++;
            }
            return at - 1;
        }
        while (at < text.length - 1 && (text[at] != '*' || text[at + 1] != '/')) {
            at++;
        }
        return at + 1;
    }

    /** The next line, or empty text at the end. A leading {@code %:} digraph is replaced with #. */
    String next() {
        String line = "";
        while (line.isEmpty() && position < text.length()) {
            line = read().strip();
        }
        return line.startsWith("%:") ? "#" + line.substring(2) : line;
    }

    private String read() {
        StringBuilder line = new StringBuilder(0);
        int copied = position;
        while (position < text.length() && text.charAt(position) != '\n') {
            char c = text.charAt(position);
            if (c == '/' && (text.startsWith("//", position) || text.startsWith("/*", position))) {
                line.append(text, copied, position).append(' ');
                position = text.startsWith("//", position) ? indexOf("\n", position) : after("*/", position + 2);
                copied = position;
            } else if (c == '"' || c == '\'') {
                position = endOfLiteral(c);
            } else if (c == '<' && opensHeaderName(line, copied)) {
                position = Math.min(after(">", position), indexOf("\n", position));
            } else {
                position++;
            }
        }
        String rest = text.substring(copied, position++);
        return line.isEmpty() ? rest : line + rest;
    }

    /** Whether the current {@code <} opens a header name, in which slashes and quotes start no comment or literal. */
    private boolean opensHeaderName(StringBuilder line, int copied) {
        int first = copied;
        while (text.charAt(first) == ' ' || text.charAt(first) == '\t') {
            first++;
        }
        boolean mayBeDirective = !line.isEmpty() || text.charAt(first) == '#' || text.charAt(first) == '%';
        return mayBeDirective
                && TAKES_HEADER_NAME
                        .matcher(line + text.substring(copied, position))
                        .matches();
    }

    private int endOfLiteral(char quote) {
        int word = position;
        while (word > 0
                && (Character.isJavaIdentifierPart(text.charAt(word - 1))
                        || (quote == '\'' && text.charAt(word - 1) == quote))) {
            word--;
        }
        if (quote == '"' && RAW_PREFIXES.contains(text.substring(word, position))) {
            return after(")" + text.substring(position + 1, indexOf("(", position)) + '"', position);
        }
        if (quote == '\'' && Character.isDigit(text.charAt(word))) {
            // The quote is a digit separator, as in 1'000.
            return position + 1;
        }
        // A literal cannot run past its line. This copes with a lone apostrophe in prose inside an #if 0 block.
        int end = position + 1;
        while (end < text.length() && text.charAt(end) != quote && text.charAt(end) != '\n') {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        return end < text.length() && text.charAt(end) == quote ? end + 1 : position + 1;
    }

    private int after(String wanted, int from) {
        return Math.min(text.length(), indexOf(wanted, from) + wanted.length());
    }

    private int indexOf(String wanted, int from) {
        int index = text.indexOf(wanted, from);
        return index < 0 ? text.length() : index;
    }
}
