package dev.rocmbitcode.feature.test.api;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.DebugNode;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.bundle.Structures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** Collects from debug information the structures that some exports lead to. */
final class StructureReader {
    private static final Set<String> STRUCTURES =
            Set.of("DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type");

    /** What is inside the system's and ROCm's structures changes with their versions, and is not the library's doing. */
    private static final List<String> FOREIGN = List.of("/usr/", "/opt/rocm/");

    private final BiPredicate<String, String> isOpaque;
    private final Map<String, Structures.Structure> structures = new TreeMap<>();
    private final Set<String> seen = new HashSet<>();

    /** A type, as a {@link Structures.Member} has it. */
    private record Use(String spelling, String kind, String structure) {
        Use spelled(String other) {
            return new Use(other, kind, structure);
        }
    }

    /** {@code isOpaque} takes a structure's name and the file that defines it. */
    StructureReader(BiPredicate<String, String> isOpaque) {
        this.isOpaque = isOpaque;
    }

    Map<String, Structures.Structure> structures() {
        return structures;
    }

    /** The structure at each place in a global's type. Empty if the global has no debug information. */
    Optional<List<String>> read(ModuleText module, Global global) {
        DebugNode node = DebugNode.of(module, global);
        List<DebugNode> types = global.symbol().isFunction()
                ? node.node("type").nodes("types")
                : List.of(node.node("var").node("type"));
        return node.isAbsent()
                ? Optional.empty()
                : Optional.of(types.stream()
                        .map(type -> use(type, "unnamed").structure())
                        .toList());
    }

    /** {@code fallback} names a structure that has no name. */
    private Use use(DebugNode type, String fallback) {
        String name = type.value("name");
        String tag = type.value("tag");
        if (type.isAbsent()) {
            return new Use("void", "void", "");
        }
        if (!type.value("encoding").isEmpty()) {
            return new Use(
                    name, (type.value("encoding").contains("float") ? "float" : "int") + type.number("size"), "");
        }
        if (STRUCTURES.contains(tag)) {
            String shown = name.isEmpty() ? fallback : qualified(type);
            return new Use(shown, "structure", structure(type, shown));
        }
        Use base = use(type.node("baseType"), tag.equals("DW_TAG_typedef") ? qualified(type) : fallback);
        return switch (tag) {
            case "DW_TAG_pointer_type",
                    "DW_TAG_reference_type",
                    "DW_TAG_rvalue_reference_type",
                    "DW_TAG_ptr_to_member_type" -> new Use(base.spelling + "*", "pointer", base.structure);
            case "DW_TAG_array_type" -> {
                String counts = type.nodes("elements").stream()
                        .map(range -> "[" + Math.max(0, range.number("count")) + "]")
                        .collect(joining());
                yield new Use(base.spelling + counts, base.kind + counts, base.structure);
            }
            case "DW_TAG_enumeration_type" -> new Use(name.isEmpty() ? "enum" : name, "int" + type.number("size"), "");
            default -> name.isEmpty() ? base : base.spelled(name);
        };
    }

    private static String qualified(DebugNode node) {
        DebugNode scope = node.node("scope");
        return (scope.value("name").isEmpty() ? "" : qualified(scope) + "::") + node.value("name");
    }

    /** Records a structure, and returns its key. One whose fields callers cannot know has none. */
    private String structure(DebugNode type, String name) {
        String file = type.node("file").value("filename");
        if (type.hasFlag("DIFlagFwdDecl") || isOpaque.test(type.value("name"), file)) {
            return "";
        }
        String key = name + " in " + fileName(file) + ", line " + type.value("line");
        if (seen.add(key)) {
            List<Structures.Member> members = new ArrayList<>();
            if (FOREIGN.stream().noneMatch(file::startsWith)) {
                addMembers(type, name, 0, members);
            }
            structures.put(key, new Structures.Structure(name, type.number("size"), type.number("align"), members));
        }
        return key;
    }

    static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private void addMembers(DebugNode type, String owner, long start, List<Structures.Member> members) {
        for (DebugNode element : type.nodes("elements")) {
            String name = element.value("name");
            boolean inherited = element.value("tag").equals("DW_TAG_inheritance");
            if (inherited || (element.value("tag").equals("DW_TAG_member") && !element.hasFlag("DIFlagStaticMember"))) {
                long offset = start + element.number("offset");
                if (name.isEmpty() && !inherited) {
                    // The fields of a union or a structure without a name count as the owner's.
                    addMembers(element.node("baseType"), owner, offset, members);
                } else {
                    Use use = use(element.node("baseType"), owner + "::" + name);
                    members.add(new Structures.Member(
                            inherited ? "base " + use.spelling : name,
                            use.spelling,
                            use.kind,
                            offset,
                            element.number("size"),
                            use.structure));
                }
            }
        }
    }
}
