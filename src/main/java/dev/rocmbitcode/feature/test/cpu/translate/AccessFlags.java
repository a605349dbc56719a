package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.util.List;
import java.util.Set;

/** Says in {@link Contract}'s flags what an access or a fence means for races and for unset values. */
record AccessFlags(ModuleText module, DataFlow flow) {
    /** A value that one of these gives is computed. Masks and shifts may only pack a structure's bytes. */
    private static final Set<String> ARITHMETIC = Set.of(
            "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "fadd", "fsub", "fmul", "fdiv", "frem", "fneg",
            "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp");

    static int of(Instruction.Ordering ordering) {
        String scope = ordering.scope();
        int order = switch (ordering.order()) {
            case "acquire" -> Contract.ACQUIRES;
            case "release" -> Contract.RELEASES;
            case "acq_rel", "seq_cst" -> Contract.ACQUIRES | Contract.RELEASES;
            default -> 0;
        };
        if (scope.startsWith("singlethread") || scope.startsWith("wavefront")) {
            return order;
        }
        return order
                | (scope.startsWith("workgroup")
                        ? Contract.BLOCK_SCOPE
                        : scope.isEmpty() || scope.equals("one-as") ? Contract.SYSTEM_SCOPE : Contract.DEVICE_SCOPE);
    }

    int forRaces(Instruction instruction, Instruction.Access access) {
        if (access.atomic()) {
            int impossible = switch (instruction.opcode()) {
                case "load" -> Contract.RELEASES;
                case "store" -> Contract.ACQUIRES;
                default -> 0;
            };
            return Contract.ATOMIC | (of(access.ordering()) & ~impossible);
        }
        if (access.plain()) {
            return !access.writes() && isGuessForAtomic(instruction, access)
                    ? Contract.ATOMIC | Contract.SYSTEM_SCOPE
                    : 0;
        }
        // Volatile stands for atomic in much GPU code. A load that the function does not have is from inline assembly.
        boolean isFlag = access.writes()
                || flow.steers(instruction.result())
                || flow.definition(instruction.result())
                        .filter(instruction::equals)
                        .isEmpty();
        return (isFlag ? Contract.ATOMIC : Contract.UNCACHED) | Contract.SYSTEM_SCOPE;
    }

    /** Whether it is the first look of a compare-and-swap loop, or a test that saves an atomic operation. A stale value does no harm there. */
    private boolean isGuessForAtomic(Instruction load, Instruction.Access access) {
        Fragment pointer = access.pointer().value();
        List<Instruction> users = pointer.locals().isEmpty() ? flow.atomics() : flow.users(pointer.text());
        return users.stream()
                        .anyMatch(user -> user.operation() instanceof Instruction.Access other
                                && other.atomic()
                                && other.writes()
                                && other.pointer().value().equals(pointer))
                && flow.steers(load.result());
    }

    /** Whether a write is of a result, and so cannot be the copy of a structure's padding. Clang gives that no type. */
    boolean isResult(Instruction instruction, Instruction.Access access, boolean optimized) {
        return !optimized
                || access.atomic()
                || hasType(instruction, access)
                || flow.definition(access.value().value().text())
                        .filter(source -> ARITHMETIC.contains(source.opcode())
                                || (source.operation() instanceof Instruction.Call call
                                        && IntrinsicNames.computes(call.callee().text())))
                        .isPresent();
    }

    private boolean hasType(Instruction instruction, Instruction.Access access) {
        return instruction.attachment("!tbaa").stream()
                .flatMap(tag ->
                        module.node(tag).fields().stream().skip(1).limit(1).flatMapToInt(type -> type.node().stream()))
                .mapToObj(type -> module.node(type).fields().get(0).value())
                .anyMatch(name -> !name.equals("omnipotent char")
                        || DataLayout.GPU.size(access.value().type()) == 1);
    }
}
