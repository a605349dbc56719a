package dev.rocmbitcode.llvm.split;

import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.edit.ModuleEdits;
import dev.rocmbitcode.llvm.ir.edit.Pruning;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells whether LLVM's linker can take an optimized piece as it is. It can if the piece's exports need no symbol that must
 * become internal, have its name back, or may be dropped. That is only known once LLVM has inlined.
 *
 *  @param usable the names that mean the same in the piece as in the joined library. The piece defines those of them that are its exports
 * @param obstacle why the linker cannot take the piece, whatever the optimizer makes of it
 */
public record PieceExports(List<String> usable, Optional<String> obstacle) {
    /** {@code obstacle} completes "it is joined as text, as". */
    public static PieceExports none(String obstacle) {
        return new PieceExports(List.of(), Optional.of(obstacle));
    }

    static PieceExports of(UseGraph graph, Map<Global, Ownership> members) {

        List<String> usable = new ArrayList<>();
        for (Map.Entry<Global, Ownership> member : members.entrySet()) {
            Global global = member.getKey();
            boolean stays = !global.linkage().isDiscardable();
            if (stays && member.getValue() == Ownership.OWNED) {
                // The optimizer may have decided that nothing compares the address.
                if (graph.isAddressed(global)) {
                    return none("the library takes the address of " + global.name());
                }
                // A linker takes a comdat from one module only.
                if (graph.comdatOf(global).size() > 1) {
                    return none(global.name() + " shares its comdat");
                }
            }
            // The copy of a weak function has a body, which the linker might choose.
            boolean weakCopy =
                    member.getValue() == Ownership.COPIED && global.linkage().isReplaceable();
            if ((stays && !weakCopy) || graph.isPlainShared(global)) {
                usable.add(global.name());
            }
        }
        return new PieceExports(usable, Optional.empty());
    }

    /** Writes the exports of an optimized piece with what they still need, or else returns why the linker cannot take that. */
    public Optional<String> write(Path optimized, Path target) throws IOException {
        if (obstacle.isPresent()) {
            return obstacle;
        }
        try (ModuleText module = ModuleText.open(optimized)) {
            // Pruning could take a function out of a list of possible callees.
            if (module.nodes().anyMatch(node -> !node.line().globals().isEmpty())) {
                return Optional.of("its metadata names a function or variable");
            }
            Set<String> visible = new HashSet<>(usable);
            Pruning pruning = new Pruning(module, ModuleEdits.NONE, visible);
            for (Global global : module.globals()) {
                Symbol symbol = global.symbol();
                if (!pruning.left().containsKey(symbol.name())
                        || symbol.linkage().isLocal()
                        || symbol.isLlvms()) {
                    continue;
                }
                if (!visible.contains(symbol.name())) {
                    return Optional.of("it still uses " + symbol.name());
                }
                // Only the join of texts can tell that no piece reads it, and then removes it.
                if (symbol.kind() == Symbol.Kind.SHARED_VARIABLE
                        && !global.hasBody()
                        && !mayRead(module, global, pruning)) {
                    return Optional.of("it only writes to " + symbol.name());
                }
            }
            pruning.write(target, flag -> true);
            return Optional.empty();
        }
    }

    /** Whether the code that is left does more with a variable's address than compute an element's, and store there. */
    private static boolean mayRead(ModuleText module, Global variable, Pruning pruning) {
        return module.globals().stream()
                .filter(user -> pruning.left().containsKey(user.name())
                        && module.uses(user).addresses().contains(variable))
                .anyMatch(user -> !user.symbol().isFunction()
                        || mayRead(module.blocks(user).values(), variable));
    }

    private static boolean mayRead(Collection<List<Instruction>> function, Global variable) {
        Set<String> addresses = new HashSet<>();
        for (Instruction instruction : function.stream().flatMap(List::stream).toList()) {
            Fragment text = instruction.text();
            if (text.globals().contains(variable.spelling()) || !Collections.disjoint(addresses, text.locals())) {
                if (instruction.operation() instanceof Instruction.Address) {
                    addresses.add(instruction.result());
                } else if (!instruction.opcode().equals("store")) {
                    return true;
                }
            }
        }
        return false;
    }
}
