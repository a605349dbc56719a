package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.text.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells where the values of one function go. */
final class DataFlow {
    private final List<Instruction> instructions;
    private final Map<String, Instruction> definitions = new HashMap<>();
    private final Map<String, List<Instruction>> users = new HashMap<>();
    private final List<Instruction> atomics = new ArrayList<>();
    private final Set<String> steering = new HashSet<>();

    DataFlow(Collection<List<Instruction>> blocks) {
        instructions = blocks.stream()
                .flatMap(List::stream)
                .filter(each -> !DebugNodes.isRecord(each))
                .toList();
        for (Instruction instruction : instructions) {
            definitions.put(instruction.result(), instruction);
            if (instruction.operation() instanceof Instruction.Access access && access.atomic()) {
                atomics.add(instruction);
            }
            uses(instruction)
                    .forEach(value -> users.computeIfAbsent(value, first -> new ArrayList<>())
                            .add(instruction));
        }
        definitions.remove("");
    }

    private static List<String> uses(Instruction instruction) {
        List<String> locals = instruction.text().locals();
        return locals.subList(instruction.result().isEmpty() ? 0 : 1, locals.size());
    }

    List<Instruction> instructions() {
        return instructions;
    }

    List<Instruction> atomics() {
        return atomics;
    }

    Optional<Instruction> definition(String value) {
        return Optional.ofNullable(definitions.get(value));
    }

    List<Instruction> users(String value) {
        return users.getOrDefault(value, List.of());
    }

    /** Whether an instruction may use a value. One that the function does not define itself counts as used. */
    boolean isUsed(String value) {
        return users.containsKey(value) || (!value.isEmpty() && !definitions.containsKey(value));
    }

    /** Those that use its result, and then those that give its operands, from the last. */
    Stream<Instruction> neighbours(Instruction instruction) {
        List<String> operands = new ArrayList<>(uses(instruction));
        Collections.reverse(operands);
        return Stream.concat(
                users(instruction.result()).stream(), operands.stream().flatMap(value -> definition(value).stream()));
    }

    /** Whether a value may decide a branch, as a flag does. That is assumed once it leaves the function's registers for the stack or a call. */
    boolean steers(String value) {
        if (steering.isEmpty()) {
            Deque<String> pending = new ArrayDeque<>(List.of(""));
            instructions.stream().filter(DataFlow::maySteer).forEach(instruction -> pending.addAll(uses(instruction)));
            while (!pending.isEmpty()) {
                String next = pending.pop();
                if (steering.add(next)) {
                    definition(next).ifPresent(instruction -> pending.addAll(uses(instruction)));
                }
            }
        }
        return steering.contains(value);
    }

    private static boolean maySteer(Instruction instruction) {
        if (instruction.operation() instanceof Instruction.Access access) {
            return instruction.opcode().equals("cmpxchg") || (access.writes() && Origins.isPrivate(access.pointer()));
        }
        return instruction.operation() instanceof Instruction.Call call
                ? IntrinsicNames.stem(call.callee().text()).isEmpty()
                : Set.of("br", "switch", "ret").contains(instruction.opcode());
    }
}
