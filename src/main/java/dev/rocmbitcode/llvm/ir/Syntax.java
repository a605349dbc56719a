package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** The lexical rules of text IR. A string never holds a bare quote (it is written \22), so quotes pair up. */
public final class Syntax {
    /** A regular expression for a name without its sigil, quoted or not. */
    public static final String NAME = "(?:\"[^\"]*+\"|[-\\w$.]++)";

    private static final Pattern PLAIN_NAME = Pattern.compile("[-a-zA-Z$._][-a-zA-Z$._0-9]*");

    private Syntax() {}

    /** Splits at a separator that is outside strings and brackets, and drops empty parts. */
    public static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || text.charAt(i) == separator) {
                String part = text.substring(start, i).strip();
                if (!part.isEmpty()) {
                    parts.add(part);
                }
                start = i + 1;
            } else {
                i = endOfGroup(text, i);
            }
        }
        return parts;
    }

    /** Where the string or bracket that opens at an index closes; the index itself if none opens there. */
    public static int endOfGroup(String text, int start) {
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            switch (text.charAt(i)) {
                case '"' -> {
                    i = text.indexOf('"', i + 1);
                    if (i < 0) {
                        return text.length() - 1;
                    }
                }
                case '(', '[', '{', '<' -> depth++;
                case ')', ']', '}', '>' -> depth--;
                default -> {}
            }
            if (depth <= 0) {
                return i;
            }
        }
        return text.length() - 1;
    }

    /** The next occurrence of a character outside strings, or -1. The search must start outside a string. */
    public static int find(String line, char wanted, int from) {
        for (int i = from; i < line.length(); i++) {
            if (line.charAt(i) == wanted) {
                return i;
            }
            if (line.charAt(i) == '"') {
                i = endOfGroup(line, i);
            }
        }
        return -1;
    }

    /** The index after the name whose sigil (@ or %) is at the given index. */
    static int endOfName(String line, int sigil) {
        int i = sigil + 1;
        if (i < line.length() && line.charAt(i) == '"') {
            return endOfGroup(line, i) + 1;
        }
        while (i < line.length()
                && (Character.isLetterOrDigit(line.charAt(i)) || "-$._".indexOf(line.charAt(i)) >= 0)) {
            i++;
        }
        return i;
    }

    /** The name whose sigil is at the given index, without quotes and escapes. */
    static String nameAt(String line, int sigil) {
        return unquote(line.substring(sigil + 1, endOfName(line, sigil)));
    }

    /** Every name with the given sigil that a line mentions outside strings. */
    static List<String> names(String line, char sigil) {
        List<String> names = new ArrayList<>();
        for (int i = find(line, sigil, 0); i >= 0; i = find(line, sigil, endOfName(line, i))) {
            names.add(nameAt(line, i));
        }
        return names;
    }

    public static String unquote(String word) {
        if (word.length() < 2 || !word.startsWith("\"")) {
            return word;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 1; i < word.length() - 1; i++) {
            if (word.charAt(i) != '\\') {
                bytes.write(word.charAt(i));
            } else if (word.charAt(i + 1) == '\\') {
                bytes.write(word.charAt(++i));
            } else {
                bytes.write(HexFormat.fromHexDigits(word, i + 1, i + 3));
                i += 2;
            }
        }
        return bytes.toString(UTF_8);
    }

    /** A symbol's name as IR refers to it, with its sigil. */
    public static String global(String name) {
        if (PLAIN_NAME.matcher(name).matches()) {
            return "@" + name;
        }
        StringBuilder text = new StringBuilder("@\"");
        for (byte b : name.getBytes(UTF_8)) {
            boolean plain = b >= ' ' && b < 127 && b != '"' && b != '\\';
            text.append(
                    plain
                            ? String.valueOf((char) b)
                            : "\\" + HexFormat.of().withUpperCase().toHexDigits(b));
        }
        return text.append('"').toString();
    }

    /** Deletes what a pattern matches, except inside strings, which hold constants and inline assembly. */
    static String deleteOutsideStrings(String line, Pattern pattern) {
        StringBuilder result = new StringBuilder(line.length());
        int start = 0;
        while (start < line.length()) {
            int quote = line.indexOf('"', start);
            int code = quote < 0 ? line.length() : quote;
            int end = quote < 0 ? code : endOfGroup(line, quote) + 1;
            result.append(pattern.matcher(line.substring(start, code)).replaceAll(""))
                    .append(line, code, end);
            start = end;
        }
        return result.toString();
    }
}
