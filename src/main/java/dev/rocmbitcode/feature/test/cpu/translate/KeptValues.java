package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code readlane} reads another lane's register even if that lane is not active. So each lane hands such a value to the
 * runtime as soon as it has it, under a number that {@code readlane} gets as a third operand.
 */
final class KeptValues {
    private final Map<String, Operand> operands = new HashMap<>();
    private final Map<String, Integer> slots = new HashMap<>();

    KeptValues(Collection<List<Instruction>> blocks, Sites sites) {
        blocks.stream().flatMap(List::stream).forEach(instruction -> {
            if (instruction.operation() instanceof Instruction.Call call && readsLane(call)) {
                Operand value = call.arguments().get(0);
                if (DataLayout.GPU.size(value.type()) <= 8) {
                    operands.put(value.value().text(), value);
                    slots.computeIfAbsent(value.value().text(), first -> sites.next());
                }
            }
        });
    }

    private static boolean readsLane(Instruction.Call call) {
        return IntrinsicNames.stem(call.callee().text()).equals("llvm.amdgcn.readlane")
                && call.arguments().size() == 2;
    }

    /** Adds what must follow the definition of a value. */
    void keep(String value, Code code) {
        Operand operand = operands.get(value);
        if (operand != null) {
            code.add("call void @llvm.rocm_cpu.keep(i32 " + slots.get(value) + ", " + operand.text() + ")");
        }
    }

    /** The operands that a call gets besides its own. */
    List<String> more(Instruction.Call call) {
        return readsLane(call)
                ? List.of(String.valueOf(
                        slots.getOrDefault(call.arguments().get(0).value().text(), 0)))
                : List.of();
    }
}
