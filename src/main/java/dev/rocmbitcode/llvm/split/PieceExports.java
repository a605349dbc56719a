package dev.rocmbitcode.llvm.split;

import dev.rocmbitcode.llvm.ir.edit.ModuleEdits;
import dev.rocmbitcode.llvm.ir.edit.Pruning;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells whether LLVM's linker can take an optimized piece as it is. It can if the piece's exports need no symbol that must
 * become internal, have its name back, or may be dropped. That is only known once LLVM has inlined.
 *
 * @param names the visible functions that the piece owns; none, if the piece is known to need the join of texts
 * @param usable the names that mean the same in the piece as in the joined library
 */
public record PieceExports(List<String> names, List<String> usable) {
    public static final PieceExports NONE = new PieceExports(List.of(), List.of());

    /** {@code spellings} has the piece's spelling of each member, by the library's. */
    static PieceExports of(UseGraph graph, Map<Global, Ownership> members, Map<String, String> spellings) {
        List<String> names = new ArrayList<>();
        List<String> usable = new ArrayList<>();
        for (Map.Entry<Global, Ownership> member : members.entrySet()) {
            Global global = member.getKey();
            boolean stays = !global.linkage().isDiscardable();
            if (stays && member.getValue() == Ownership.OWNED) {
                // The optimizer may have decided that nothing compares the address. A linker takes a comdat from one
                // module only.
                if (graph.isAddressed(global) || graph.comdatOf(global).size() > 1) {
                    return NONE;
                }
                names.add(global.name());
            }
            // The copy of a weak function has a body, which the linker might choose.
            boolean weakCopy =
                    member.getValue() == Ownership.COPIED && global.linkage().isReplaceable();
            if ((stays && !weakCopy)
                    || (graph.isPlainShared(global) && global.spelling().equals(spellings.get(global.spelling())))) {
                usable.add(global.name());
            }
        }
        return new PieceExports(names, usable);
    }

    /** Writes the exports of an optimized piece with what they still need, if the linker can take that. Returns whether it can. */
    public boolean write(Path optimized, Path target) throws IOException {
        if (names.isEmpty()) {
            return false;
        }
        try (ModuleText module = ModuleText.open(optimized)) {
            Pruning pruning = new Pruning(module, ModuleEdits.NONE, Set.copyOf(names));
            Set<String> foreign = new HashSet<>(pruning.left().keySet());
            usable.forEach(foreign::remove);
            module.symbols().values().stream()
                    .filter(symbol -> symbol.linkage().isLocal() || symbol.isLlvms())
                    .forEach(symbol -> foreign.remove(symbol.name()));
            // Pruning could take a function out of a list of possible callees.
            if (!foreign.isEmpty()
                    || module.nodes().anyMatch(node -> !node.line().globals().isEmpty())) {
                return false;
            }
            pruning.write(target, flag -> true);
            return true;
        }
    }
}
