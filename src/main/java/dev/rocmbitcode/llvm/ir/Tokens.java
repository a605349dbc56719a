package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Copies text IR through a {@link Renaming}. It leaves out comments, and the {@code !srcloc} of inline assembly, which
 * is an offset into a compiler's memory that any edit above it would change.
 */
final class Tokens {
    private static final byte[] SOURCE_LOCATION = ", !srcloc !".getBytes(ISO_8859_1);

    private final Renaming renaming;
    private final OutputStream out;
    private boolean quoted;

    Tokens(Renaming renaming, OutputStream out) {
        this.renaming = renaming;
        this.out = out;
    }

    /**
     * Copies the next part of the text, and returns how many bytes it took. That is fewer than {@code length} where
     * the last token may go on in the next part.
     */
    int feed(byte[] text, int length, boolean last) throws IOException {
        int copied = 0;
        int at = quoted ? skipString(text, 0, length) : 0;
        for (at = nextToken(text, at, length); at < length; at = nextToken(text, at, length)) {
            int end = endOfToken(text, at, length);
            if (end == length && !last) {
                break;
            }
            String replacement = replacement(text, at, end, end < length && text[end] == '(');
            if (replacement != null) {
                int kept = at;
                while (text[at] == ';' && kept > copied && text[kept - 1] == ' ') {
                    kept--;
                }
                out.write(text, copied, kept - copied);
                out.write(replacement.getBytes(ISO_8859_1));
                copied = end;
            }
            at = end;
        }
        out.write(text, copied, at - copied);
        return at;
    }

    private int nextToken(byte[] text, int from, int length) {
        int at = from;
        while (at < length) {
            byte next = text[at];
            if (next == '"') {
                at = skipString(text, at + 1, length);
            } else if (next <= '@' && startsToken(text, at, length)) {
                return at;
            } else {
                at++;
            }
        }
        return at;
    }

    private static boolean startsToken(byte[] text, int at, int length) {
        return switch (text[at]) {
            case '@', ';' -> true;
            case '%' -> at + 1 == length || !isDigit(text[at + 1]);
            case '!', '#' -> at + 1 == length || isDigit(text[at + 1]);
            case ',' -> at + 3 < length && text[at + 3] == 's' && isSourceLocation(text, at, length);
            default -> false;
        };
    }

    private static boolean isSourceLocation(byte[] text, int at, int length) {
        int end = Math.min(length, at + SOURCE_LOCATION.length);
        return Arrays.equals(text, at, end, SOURCE_LOCATION, 0, SOURCE_LOCATION.length);
    }

    private int skipString(byte[] text, int from, int length) {
        int end = find(text, '"', from, length);
        quoted = end == length;
        return quoted ? end : end + 1;
    }

    private static int endOfToken(byte[] text, int start, int length) {
        if (text[start] == ';') {
            return find(text, '\n', start, length);
        }
        int end = start + (text[start] == ',' ? SOURCE_LOCATION.length : 1);
        if (end < length && text[end] == '"') {
            return Math.min(length, find(text, '"', end + 1, length) + 1);
        }
        while (end < length && isInName(text[end])) {
            end++;
        }
        return end;
    }

    /** What to write in place of a token, or null if it stays. */
    private @Nullable String replacement(byte[] text, int start, int end, boolean called) {
        byte sigil = text[start];
        if (sigil == ';' || sigil == ',') {
            return "";
        }
        if (sigil == '!' || sigil == '#') {
            int number = 0;
            for (int i = start + 1; i < end; i++) {
                number = number * 10 + text[i] - '0';
            }
            int renamed = sigil == '!' ? renaming.node(number) : renaming.group(number);
            return renamed == number ? null : (sigil == '!' ? "!" : "#").concat(Integer.toString(renamed));
        }
        String spelling = new String(text, start, end - start, ISO_8859_1);
        String renamed = sigil == '@' ? renaming.global(spelling, use(text, start, called)) : renaming.type(spelling);
        return renamed.equals(spelling) ? null : renamed;
    }

    private static Renaming.Use use(byte[] text, int start, boolean called) {
        if (called) {
            return Renaming.Use.CALL;
        }
        // Any other constant has a type before the name.
        return start > 0 && text[start - 1] == '(' ? Renaming.Use.BLOCK_ADDRESS : Renaming.Use.ADDRESS;
    }

    private static int find(byte[] text, char wanted, int from, int length) {
        int at = from;
        while (at < length && text[at] != wanted) {
            at++;
        }
        return at;
    }

    private static boolean isInName(byte next) {
        return (next >= 'a' && next <= 'z')
                || (next >= 'A' && next <= 'Z')
                || isDigit(next)
                || next == '_'
                || next == '.'
                || next == '$'
                || next == '-';
    }

    private static boolean isDigit(byte next) {
        return next >= '0' && next <= '9';
    }
}
