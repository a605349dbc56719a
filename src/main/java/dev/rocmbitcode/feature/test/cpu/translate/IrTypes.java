package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.Syntax;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads types from IR that has been respelled for the host. */
final class IrTypes {
    private static final Pattern SIMPLE =
            Pattern.compile("(?:<(\\d+) x )?(?:i(\\d+)|(half|bfloat|float|double|ptr))>?");
    private static final Map<String, Integer> BITS =
            Map.of("half", 16, "bfloat", 16, "float", 32, "double", 64, "ptr", 64);

    private IrTypes() {}

    /** The type that an operand or a parameter starts with. */
    static String leading(String operand) {
        return Syntax.split(operand, ' ').get(0);
    }

    /** The last word: an operand's value, or the type before a function's name or before {@code asm}. */
    static String trailing(String words) {
        List<String> all = Syntax.split(words, ' ');
        return all.get(all.size() - 1);
    }

    /** The parts of the list in parentheses that opens at an index. */
    static List<String> list(String text, int open) {
        return Syntax.split(text.substring(open + 1, Syntax.endOfGroup(text, open)), ',');
    }

    /** A constant for the number of bytes that a load or store of a type touches. A vector of three has padding beyond those. */
    static String size(String type) {
        Matcher simple = SIMPLE.matcher(type);
        if (!simple.matches()) {
            return type.equals("void") ? "0" : paddedSize(type);
        }
        long bits =
                simple.group(2) == null ? requireNonNull(BITS.get(simple.group(3))) : Long.parseLong(simple.group(2));
        return String.valueOf((bits * (simple.group(1) == null ? 1 : Long.parseLong(simple.group(1))) + 7) / 8);
    }

    static String paddedSize(String type) {
        return "ptrtoint (ptr getelementptr (" + type + ", ptr null, i32 1) to i64)";
    }
}
