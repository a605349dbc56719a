package dev.rocmbitcode.llvm.ir.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** How IR spells names and strings. A <em>spelling</em> is a name with its sigil and any quotes. */
public final class Names {
    private static final Pattern PLAIN = Pattern.compile("[-a-zA-Z$._][-a-zA-Z$._0-9]*");

    private Names() {}

    /** Whether a spelling is only a number, such as {@code %0}. */
    public static boolean isNumbered(String spelling) {
        return Character.isDigit(spelling.charAt(1));
    }

    /** The name that a spelling stands for. */
    public static String of(String spelling) {
        return unquote(spelling.substring(1));
    }

    /** The text of a string, without quotes and escapes. Any other token is returned as it is. */
    static String unquote(String token) {
        if (token.length() < 2 || !token.startsWith("\"")) {
            return token;
        }
        return new String(bytes(token), UTF_8);
    }

    /** The bytes of a string, or of a constant such as {@code c"a\00"}. */
    public static byte[] bytes(String token) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = token.indexOf('"') + 1; i < token.length() - 1; i++) {
            if (token.charAt(i) != '\\') {
                bytes.write(token.charAt(i));
            } else if (token.charAt(i + 1) == '\\') {
                bytes.write(token.charAt(++i));
            } else {
                bytes.write(HexFormat.fromHexDigits(token, i + 1, i + 3));
                i += 2;
            }
        }
        return bytes.toByteArray();
    }

    /** The spelling of a symbol's name. */
    public static String global(String name) {
        return "@" + (PLAIN.matcher(name).matches() ? name : quote(name));
    }

    /** A text as a string of IR. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (byte next : text.getBytes(UTF_8)) {
            boolean plain = next >= ' ' && next < 127 && next != '"' && next != '\\';
            quoted.append(
                    plain
                            ? String.valueOf((char) next)
                            : "\\" + HexFormat.of().withUpperCase().toHexDigits(next));
        }
        return quoted.append('"').toString();
    }
}
