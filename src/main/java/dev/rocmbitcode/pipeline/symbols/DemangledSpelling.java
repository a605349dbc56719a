package dev.rocmbitcode.pipeline.symbols;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Spells a demangled name as LLVM does, so that a pattern selects the same symbols with binutils' c++filt. */
final class DemangledSpelling {
    private static final List<Rule> RULES = List.of(
            new Rule("(?<=>) (?=>)", ""),
            new Rule("(operator<<?) <", "$1<"),
            new Rule("\\b__vector\\((\\d+)\\)", "vector[$1]"),
            new Rule("\\bdecltype\\(nullptr\\)", "std::nullptr_t"),
            new Rule("\\bdecltype \\(", "decltype("),
            new Rule(" _Complex\\b", " complex"),
            new Rule("\\bauto:\\d+", "auto"));
    private static final Pattern UNNAMED = Pattern.compile("\\{(lambda|unnamed)(?: type)?([^{}]*)#(\\d{1,9})}");

    /**
     * The 16-bit floats are common in GPU code and newer than many demanglers. So they are swapped, while demangling,
     * for two decimal types that every demangler knows and no GPU has.
     */
    private static final Map<String, StandIn> FLOATS = Map.of(
            "DF16_", new StandIn("Dd", "decimal64", "_Float16"),
            "DF16b", new StandIn("De", "decimal128", "std::bfloat16_t"));

    private record Rule(Pattern gnu, String llvm) {
        Rule(String gnu, String llvm) {
            this(Pattern.compile(gnu), llvm);
        }
    }

    private record StandIn(String mangled, String demangled, String original) {}

    private DemangledSpelling() {}

    static String asLlvm(String demangled) {
        String text = demangled;
        for (Rule rule : RULES) {
            text = rule.gnu().matcher(text).replaceAll(rule.llvm());
        }
        // Convert lambdas and unnamed types, innermost first. Binutils numbers them from 1; LLVM leaves the first
        // unnumbered and calls the second 0.
        while (UNNAMED.matcher(text).find()) {
            text = UNNAMED.matcher(text).replaceAll(match -> {
                int number = Integer.parseInt(match.group(3));
                return "'$1" + (number > 1 ? String.valueOf(number - 2) : "") + "'$2";
            });
        }
        return text;
    }

    /** The symbol with its 16-bit float types swapped for stand-ins, so that an older demangler can read it. */
    static String withStandIns(String symbol) {
        String text = symbol;
        for (Map.Entry<String, StandIn> type : FLOATS.entrySet()) {
            text = text.replace(type.getKey(), type.getValue().mangled());
        }
        return text;
    }

    /** Undoes {@link #withStandIns} in the demangled name. */
    static String withoutStandIns(String demangled) {
        String text = demangled;
        for (StandIn type : FLOATS.values()) {
            text = text.replaceAll("\\b" + type.demangled() + "\\b", type.original());
        }
        return text;
    }
}
