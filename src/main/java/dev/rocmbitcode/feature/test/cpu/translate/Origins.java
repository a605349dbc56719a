package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells where the values of one function come from, and so what memory its pointers point into. */
final class Origins {
    private final ModuleText module;
    private final Collection<List<Instruction>> blocks;
    private final Map<String, Instruction> definitions = new HashMap<>();
    private final Set<String> used = new HashSet<>();

    /**
     * Some memory.
     *
     * @param variable the name of the one that it is, or nothing for any in the address space
     */
    record Origin(int space, String variable) {
        static final Origin ANYWHERE = new Origin(Type.Pointer.GENERIC, "");

        /** What is a lane's own, or describes its launch, needs no check. */
        static final Origin OWN = new Origin(Type.Pointer.PRIVATE, "");

        /** Whether a write to one can change what is read from the other. Nothing writes to constant memory. */
        boolean overlaps(Origin other) {
            return space != Type.Pointer.CONSTANT
                    && other.space != Type.Pointer.CONSTANT
                    && (space == other.space || space == Type.Pointer.GENERIC || other.space == Type.Pointer.GENERIC)
                    && (variable.equals(other.variable) || variable.isEmpty() || other.variable.isEmpty());
        }
    }

    Origins(ModuleText module, Collection<List<Instruction>> blocks) {
        this.module = module;
        this.blocks = blocks;
        blocks.forEach(block -> block.forEach(instruction -> definitions.put(instruction.result(), instruction)));
    }

    /** Whether an instruction may use a value. One that the function does not define itself counts as used. */
    boolean isUsed(String value) {
        if (used.isEmpty() && !value.isEmpty()) {
            blocks.forEach(block -> block.forEach(instruction -> instruction.text().locals().stream()
                    .skip(instruction.result().isEmpty() ? 0 : 1)
                    .forEach(used::add)));
        }
        return used.contains(value) || (!value.isEmpty() && !definitions.containsKey(value));
    }

    Origin of(Operand pointer) {
        int space = Type.Pointer.GENERIC;
        Operand base = pointer;
        // Code that nothing reaches may define a value by itself.
        for (int steps = 0; steps < 100; steps++) {
            space = space == Type.Pointer.GENERIC && base.type() instanceof Type.Pointer known ? known.space() : space;
            Instruction definition = definitions.get(base.value().text());
            Instruction.Operation operation = definition == null ? null : definition.operation();
            if (operation instanceof Instruction.Address address) {
                base = address.base();
            } else if (operation instanceof Instruction.Cast cast && cast.from().type() instanceof Type.Pointer) {
                base = cast.from();
            } else if (space == Type.Pointer.PRIVATE
                    || (operation instanceof Instruction.Call call
                            && IntrinsicNames.describesLaunch(call.callee().text()))) {
                return Origin.OWN;
            } else {
                break;
            }
        }
        List<String> globals = base.value().globals();
        if (globals.size() != 1) {
            return new Origin(space, "");
        }
        Symbol symbol = module.get(globals.get(0)).symbol();
        return switch (symbol.kind()) {
            // All such arrays are the same memory.
            case DYNAMIC_SHARED -> new Origin(Type.Pointer.SHARED, "extern");
            case SHARED_VARIABLE -> new Origin(Type.Pointer.SHARED, globals.get(0));
            default -> new Origin(space, symbol.isVariable() ? globals.get(0) : "");
        };
    }
}
