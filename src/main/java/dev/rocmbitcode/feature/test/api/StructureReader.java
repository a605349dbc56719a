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

/** Collects from debug information the structures that some exports lead to. */
final class StructureReader {
    private static final Set<String> STRUCTURES =
            Set.of("DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type");
    private static final Set<String> POINTERS = Set.of(
            "DW_TAG_pointer_type",
            "DW_TAG_reference_type",
            "DW_TAG_rvalue_reference_type",
            "DW_TAG_ptr_to_member_type");

    /** What is inside the system's and ROCm's structures changes with their versions, and is not the library's doing. */
    private static final List<String> FOREIGN = List.of("/usr/", "/opt/rocm/");

    private final Set<String> publicHeaders;
    private final Set<String> publiclyDeclared;
    private final Map<String, Structures.Structure> structures = new TreeMap<>();
    private final Set<String> seen = new HashSet<>();

    /** The structures that some unit only declares. Each has its name as its key. */
    private final Set<String> undefined = new HashSet<>();

    /** A type, as a {@link Structures.Member} has it. */
    private record Use(String spelling, String kind, String structure) {}

    /** Takes the file names of the public headers, and the structures that those name. */
    StructureReader(Set<String> publicHeaders, Set<String> publiclyDeclared) {
        this.publicHeaders = publicHeaders;
        this.publiclyDeclared = publiclyDeclared;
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

    /** Whether another unit could complete a structure. */
    boolean lacksDefinitions() {
        return !undefined.isEmpty() && !publicHeaders.isEmpty();
    }

    /** Takes from a unit the public definitions of structures that others only declare. Returns whether it had any. */
    boolean complete(ModuleText module) {
        boolean found = false;
        for (DebugNode type : DebugNode.all(module, "DICompositeType")) {
            if (!type.hasFlag("DIFlagFwdDecl")
                    && publicHeaders.contains(fileName(file(type)))
                    && undefined.remove(qualified(type))) {
                add(qualified(type), type, qualified(type));
                found = true;
            }
        }
        return found;
    }

    /** {@code fallback} names a structure that has no name. */
    private Use use(DebugNode type, String fallback) {
        String name = type.value("name");
        String tag = type.value("tag");
        if (type.isAbsent()) {
            return new Use("void", "void", "");
        }
        if (!type.value("types").isEmpty()) {
            return new Use("function", "function", "");
        }
        if (!type.value("encoding").isEmpty() || tag.equals("DW_TAG_enumeration_type")) {
            return new Use(name.isEmpty() ? "enum" : name, numberKind(type) + type.number("size"), "");
        }
        if (STRUCTURES.contains(tag)) {
            String shown = name.isEmpty() ? fallback : qualified(type);
            return new Use(shown, isForeign(type) ? foreignKind(type) : "structure", structure(type, shown));
        }
        Use base = use(type.node("baseType"), tag.equals("DW_TAG_typedef") ? qualified(type) : fallback);
        if (POINTERS.contains(tag)) {
            // A declaration does not show a template's arguments.
            return new Use(
                    base.spelling + "*",
                    (base.structure.isEmpty() ? base.kind : base.kind.replaceFirst("[^*]*", "structure")) + "*",
                    base.structure);
        }
        String counts = type.nodes("elements").stream()
                .map(range -> "[" + Math.max(0, range.number("count")) + "]")
                .collect(joining());
        return new Use(name.isEmpty() ? base.spelling + counts : name, base.kind + counts, base.structure);
    }

    private static String numberKind(DebugNode type) {
        return switch (type.value("encoding")) {
            case "DW_ATE_float" -> type.value("name").equals("__bf16") ? "bfloat" : "float";
            case "DW_ATE_complex_float" -> "complex";
            default -> "int";
        };
    }

    private String foreignKind(DebugNode type) {
        return withoutArguments(type.value("name"))
                + arguments(type).stream().map(Use::kind).collect(joining(", ", "<", ">"));
    }

    private List<Use> arguments(DebugNode type) {
        return type.nodes("templateParams").stream()
                .filter(argument -> argument.value("value").isEmpty())
                .map(argument -> use(argument.node("type"), "unnamed"))
                .toList();
    }

    private static String withoutArguments(String name) {
        return name.replaceFirst("<.*", "");
    }

    private static String qualified(DebugNode node) {
        DebugNode scope = node.node("scope");
        return (scope.value("name").isEmpty() ? "" : qualified(scope) + "::") + node.value("name");
    }

    private static String file(DebugNode type) {
        return type.node("file").value("filename");
    }

    static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static boolean isForeign(DebugNode type) {
        return FOREIGN.stream().anyMatch(file(type)::startsWith);
    }

    /** Returns a structure's key. There is a structure under it only if callers can know the members. */
    private String structure(DebugNode type, String name) {
        String file = file(type);
        if (type.hasFlag("DIFlagFwdDecl")) {
            if (seen.add(name)) {
                undefined.add(name);
            }
            return name;
        }
        // A public header only declares a handle's structure, which one of the project's other files defines.
        boolean handle = publiclyDeclared.contains(withoutArguments(type.value("name")))
                && !file.startsWith("/")
                && !publicHeaders.contains(fileName(file));
        String key = name + " in " + fileName(file) + ", line " + type.value("line");
        if (!handle && seen.add(key)) {
            add(key, type, name);
        }
        return key;
    }

    private void add(String key, DebugNode type, String name) {
        List<Structures.Member> members = new ArrayList<>();
        if (isForeign(type)) {
            arguments(type).stream()
                    .filter(argument -> !argument.structure.isEmpty())
                    .forEach(argument -> members.add(new Structures.Member(
                            "argument " + (members.size() + 1),
                            argument.spelling,
                            "structure",
                            Structures.NOWHERE,
                            0,
                            argument.structure)));
        } else {
            addMembers(type, name, 0, members);
        }
        structures.put(key, new Structures.Structure(name, type.number("size"), alignment(type), members));
    }

    private static List<DebugNode> fields(DebugNode type) {
        return type.nodes("elements").stream()
                .filter(element -> element.value("tag").equals("DW_TAG_inheritance")
                        || (element.value("tag").equals("DW_TAG_member") && !element.hasFlag("DIFlagStaticMember")))
                .toList();
    }

    private void addMembers(DebugNode type, String owner, long start, List<Structures.Member> members) {
        for (DebugNode field : fields(type)) {
            String name = field.value("name");
            DebugNode its = field.node("baseType");
            boolean virtual = field.hasFlag("DIFlagVirtual");
            long offset = virtual ? Structures.NOWHERE : start + field.number("offset");
            if (name.isEmpty() && !virtual && STRUCTURES.contains(its.value("tag")) && !isForeign(its)) {
                // The members of a base class, and of a union or a structure without a name, count as the owner's.
                addMembers(its, owner, offset, members);
            } else {
                Use use = use(its, owner + "::" + name);
                members.add(new Structures.Member(
                        name.isEmpty() ? "base " + use.spelling : name,
                        use.spelling,
                        use.kind,
                        offset,
                        field.number("size"),
                        use.structure));
            }
        }
    }

    /** Debug information has only an alignment that the source declares, and no sign of packing. */
    private static long alignment(DebugNode type) {
        String tag = type.value("tag");
        long natural;
        if (STRUCTURES.contains(tag)) {
            natural = fields(type).stream()
                    .mapToLong(StructureReader::alignment)
                    .max()
                    .orElse(8);
        } else if (POINTERS.contains(tag)
                || type.hasFlag("DIFlagVector")
                || type.node("baseType").isAbsent()) {
            natural = type.number("size") / (numberKind(type).equals("complex") ? 2 : 1);
        } else {
            natural = alignment(type.node("baseType"));
        }
        return Math.max(natural, type.number("align"));
    }
}
