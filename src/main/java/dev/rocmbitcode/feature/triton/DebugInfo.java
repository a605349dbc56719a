package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.llvm.ir.text.DebugNode;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads prototypes from a module's debug information. */
record DebugInfo(ModuleText module) {
    /** HIP's classes for numbers of 16 bits, which are passed as those bits. */
    private static final Map<String, String> HALVES =
            Map.of("__half", "float16", "__hip_bfloat16", "bfloat16", "hip_bfloat16", "bfloat16");

    Optional<Prototype> prototype(Global function) {
        DebugNode subprogram = DebugNode.of(module, function);
        List<SourceType> types =
                subprogram.node("type").nodes("types").stream().map(this::type).toList();
        if (types.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> named = new HashMap<>();
        for (DebugNode variable : subprogram.nodes("retainedNodes")) {
            named.put(variable.value("arg"), variable.value("name"));
        }
        return Optional.of(new Prototype(
                types.get(0),
                types.subList(1, types.size()),
                IntStream.range(1, types.size())
                        .mapToObj(number -> named.getOrDefault(String.valueOf(number), ""))
                        .toList()));
    }

    private SourceType type(DebugNode type) {
        if (type.isAbsent()) {
            return SourceType.VOID;
        }
        String name = type.value("name");
        if (!type.value("encoding").isEmpty()) {
            return new SourceType(name, dtype(type.value("encoding"), type.value("size"), name), false);
        }
        SourceType base = type(type.node("baseType"));
        String pointee = base.pointer() ? "" : base.dtype();
        return switch (type.value("tag")) {
            case "DW_TAG_pointer_type" -> new SourceType(base.spelling() + "*", pointee, true);
            case "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type" ->
                new SourceType(base.spelling() + "&", pointee, true);
            case "DW_TAG_const_type" -> base.pointer() ? base : base.spelled("const " + base.spelling());
            case "DW_TAG_volatile_type", "DW_TAG_restrict_type" -> base;
            case "DW_TAG_typedef", "DW_TAG_enumeration_type" -> name.isEmpty() ? base : base.spelled(name);
            case "DW_TAG_array_type" -> new SourceType(base.spelling() + "[]", "", false);
            default -> new SourceType(name.isEmpty() ? "unnamed" : name, HALVES.getOrDefault(name, ""), false);
        };
    }

    private static String dtype(String encoding, String bits, String name) {
        if (!Set.of("8", "16", "32", "64").contains(bits)) {
            return "";
        }
        return switch (encoding) {
            case "DW_ATE_boolean" -> "int1";
            case "DW_ATE_signed", "DW_ATE_signed_char" -> "int" + bits;
            case "DW_ATE_unsigned", "DW_ATE_unsigned_char", "DW_ATE_UTF" -> "uint" + bits;
            case "DW_ATE_float" -> name.equals("__bf16") ? "bfloat16" : "float" + bits;
            default -> "";
        };
    }
}
