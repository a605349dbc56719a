package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.List;

/** Tells what memory the pointers of one function point into. */
record Origins(ModuleText module, DataFlow flow) {
    /**
     * Some memory.
     *
     * @param variable the name of the one that it is, or nothing for any in the address space
     */
    record Origin(int space, String variable) {
        static final Origin ANYWHERE = new Origin(Type.Pointer.GENERIC, "");

        static final Origin LAUNCH = new Origin(Type.Pointer.CONSTANT, "the launch's description");

        /** Whether it is on the lane's stack. Its variable is then the result of an {@code alloca}. */
        boolean isOwn() {
            return space == Type.Pointer.PRIVATE;
        }

        /** Whether a write to one can change what is read from the other. Nothing writes to constant memory. */
        boolean overlaps(Origin other) {
            return space != Type.Pointer.CONSTANT
                    && other.space != Type.Pointer.CONSTANT
                    && (space == other.space || space == Type.Pointer.GENERIC || other.space == Type.Pointer.GENERIC)
                    && (variable.equals(other.variable) || variable.isEmpty() || other.variable.isEmpty());
        }
    }

    static boolean isPrivate(Operand pointer) {
        return pointer.type().equals(new Type.Pointer(Type.Pointer.PRIVATE));
    }

    Origin of(Operand pointer) {
        int space = Type.Pointer.GENERIC;
        Operand base = pointer;
        // Code that nothing reaches may define a value by itself.
        for (int steps = 0; steps < 100; steps++) {
            space = space == Type.Pointer.GENERIC && base.type() instanceof Type.Pointer known ? known.space() : space;
            Instruction.Operation operation = flow.definition(base.value().text())
                    .map(Instruction::operation)
                    .orElse(null);
            if (operation instanceof Instruction.Address address) {
                base = address.base();
            } else if (operation instanceof Instruction.Cast cast && cast.from().type() instanceof Type.Pointer) {
                base = cast.from();
            } else if (space == Type.Pointer.PRIVATE) {
                return new Origin(
                        space,
                        operation instanceof Instruction.Allocation
                                ? base.value().text()
                                : "");
            } else if (operation instanceof Instruction.Call call
                    && IntrinsicNames.describesLaunch(call.callee().text())) {
                return Origin.LAUNCH;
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
