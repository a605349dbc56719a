package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.llvm.ir.Global;
import dev.rocmbitcode.llvm.ir.ModuleText;
import dev.rocmbitcode.llvm.ir.Syntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads prototypes from a module's debug information. */
record DebugInfo(ModuleText module) {
    private static final Pattern SUBPROGRAM = Pattern.compile(" !dbg !(\\d+)");
    private static final Pattern FIELD = Pattern.compile("(\\w+): (\"[^\"]*\"|[^,)]*)");
    private static final Pattern ELEMENT = Pattern.compile("null|!\\d+");

    /** HIP's classes for numbers of 16 bits, which are passed as those bits. */
    private static final Map<String, String> HALVES =
            Map.of("__half", "float16", "__hip_bfloat16", "bfloat16", "hip_bfloat16", "bfloat16");

    Optional<Prototype> prototype(Global function) throws IOException {
        Matcher attached = SUBPROGRAM.matcher(module.front(function));
        if (!attached.find()) {
            return Optional.empty();
        }
        Map<String, String> subprogram = fields("!" + attached.group(1));
        List<SourceType> types = new ArrayList<>();
        for (String node : elements(fields(subprogram.get("type")).get("types"))) {
            types.add(type(node));
        }
        if (types.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> named = new HashMap<>();
        for (String node : elements(subprogram.get("retainedNodes"))) {
            Map<String, String> variable = fields(node);
            named.put(variable.getOrDefault("arg", ""), variable.getOrDefault("name", ""));
        }
        return Optional.of(new Prototype(
                types.get(0),
                types.subList(1, types.size()),
                IntStream.range(1, types.size())
                        .mapToObj(number -> named.getOrDefault(String.valueOf(number), ""))
                        .toList()));
    }

    private SourceType type(@Nullable String node) throws IOException {
        Map<String, String> type = fields(node);
        if (type.isEmpty()) {
            return SourceType.VOID;
        }
        String name = type.getOrDefault("name", "");
        String encoding = type.get("encoding");
        if (encoding != null) {
            return new SourceType(name, dtype(encoding, type.getOrDefault("size", ""), name), false);
        }
        SourceType base = type(type.get("baseType"));
        String pointee = base.pointer() ? "" : base.dtype();
        return switch (type.getOrDefault("tag", "").replace("DW_TAG_", "")) {
            case "pointer_type" -> new SourceType(base.spelling() + "*", pointee, true);
            case "reference_type", "rvalue_reference_type" -> new SourceType(base.spelling() + "&", pointee, true);
            case "const_type" -> base.pointer() ? base : base.spelled("const " + base.spelling());
            case "volatile_type", "restrict_type" -> base;
            case "typedef", "enumeration_type" -> name.isEmpty() ? base : base.spelled(name);
            case "array_type" -> new SourceType(base.spelling() + "[]", "", false);
            default -> new SourceType(name.isEmpty() ? "unnamed" : name, HALVES.getOrDefault(name, ""), false);
        };
    }

    private static String dtype(String encoding, String bits, String name) {
        if (!bits.matches("8|16|32|64")) {
            return "";
        }
        return switch (encoding.replace("DW_ATE_", "")) {
            case "boolean" -> "int1";
            case "signed", "signed_char" -> "int" + bits;
            case "unsigned", "unsigned_char", "UTF" -> "uint" + bits;
            case "float" -> name.equals("__bf16") ? "bfloat16" : "float" + bits;
            default -> "";
        };
    }

    private Map<String, String> fields(@Nullable String node) throws IOException {
        Map<String, String> fields = new HashMap<>();
        FIELD.matcher(text(node))
                .results()
                .forEach(field -> fields.put(field.group(1), Syntax.unquote(field.group(2))));
        return fields;
    }

    private List<String> elements(@Nullable String node) throws IOException {
        return ELEMENT.matcher(text(node))
                .results()
                .skip(1)
                .map(MatchResult::group)
                .toList();
    }

    private String text(@Nullable String node) throws IOException {
        return node == null || !node.matches("!\\d+") ? "" : module.node(Integer.parseInt(node.substring(1)));
    }
}
