package dev.rocmbitcode.llvm.ir.text;

import java.util.List;
import java.util.Optional;

/** A node of the debug information, from which to walk to others. A reference that is null or missing gives a node with no fields. */
public record DebugNode(ModuleText module, List<Metadata.Field> fields) {
    /** The node of a function or a variable. */
    public static DebugNode of(ModuleText module, Global global) {
        return new DebugNode(
                module,
                module.header(global)
                        .clause("!dbg")
                        .map(attached -> module.node(attached.value()).fields())
                        .orElse(List.of()));
    }

    /** All nodes of a kind, such as {@code DICompositeType}. */
    public static List<DebugNode> all(ModuleText module, String kind) {
        return module.nodes()
                .filter(node -> node.kind().equals(kind))
                .map(node -> new DebugNode(module, node.fields()))
                .toList();
    }

    public boolean isAbsent() {
        return fields.isEmpty();
    }

    /** A field's value, or nothing. */
    public String value(String name) {
        return field(name).map(Metadata.Field::value).orElse("");
    }

    /** A field's number, or 0. */
    public long number(String name) {
        return field(name)
                .filter(field -> field.node().isEmpty())
                .map(field -> Long.parseLong(field.value()))
                .orElse(0L);
    }

    public boolean hasFlag(String flag) {
        return field("flags")
                .filter(flags -> flags.text().text().contains(flag))
                .isPresent();
    }

    /** The node that a field refers to. */
    public DebugNode node(String name) {
        return field(name).map(this::follow).orElseGet(() -> new DebugNode(module, List.of()));
    }

    /** The nodes in the tuple that a field refers to. */
    public List<DebugNode> nodes(String name) {
        return node(name).fields.stream().map(this::follow).toList();
    }

    private DebugNode follow(Metadata.Field field) {
        return new DebugNode(
                module,
                field.node().isEmpty()
                        ? List.of()
                        : module.node(field.node().getAsInt()).fields());
    }

    private Optional<Metadata.Field> field(String name) {
        return fields.stream().filter(field -> field.name().equals(name)).findFirst();
    }
}
