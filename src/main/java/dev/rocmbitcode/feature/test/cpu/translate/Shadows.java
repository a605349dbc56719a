package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Keeps a {@link Shadow} beside each value of one function that may be unset, and reports the branches and addresses that such a value decides. */
final class Shadows {

    private final ModuleText module;
    private final Strings strings;
    private final DataFlow flow;
    private final Code code = new Code("%cpu.unset.");
    private final ShadowRules rules;

    /** The values that have a shadow. */
    private final Set<String> suspects = new HashSet<>();

    /** A kernel's arguments count as set. */
    Shadows(HostSpelling spelling, Strings strings, DataFlow flow, Header function) {

        module = spelling.module();
        this.strings = strings;
        this.flow = flow;
        rules = new ShadowRules(code, spelling, this::of);
        List<Operand> parameters = function.global().symbol().isKernel() ? List.of() : function.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            suspects.add(parameters.get(i).value().text());
            define(parameters.get(i).value().text(), load(i, parameters.get(i).type()));
        }
        for (Deque<Instruction> pending = new ArrayDeque<>(flow.instructions()); !pending.isEmpty(); ) {
            Instruction instruction = pending.remove();
            if (mayBeUnset(instruction) && suspects.add(instruction.result())) {
                pending.addAll(flow.users(instruction.result()));
            }
        }
    }

    private boolean mayBeUnset(Instruction instruction) {
        Instruction.Operation operation = instruction.operation();
        if (instruction.result().isEmpty() || operation instanceof Instruction.Allocation) {
            return false;
        }
        if (operation instanceof Instruction.Access access) {
            return isFollowed(access) && !instruction.opcode().equals("cmpxchg");
        }
        if (operation instanceof Instruction.Call call && (isOfFunction(call) || isMove(call))) {
            return true;
        }
        // The optimizer freezes a condition in order to branch on it sooner than the source does.
        boolean isEarly = instruction.opcode().equals("freeze")
                && operation.operands().get(0).type().equals(Shadow.BIT);
        return !isEarly
                && operation.operands().stream()
                        .anyMatch(operand -> !of(operand).isClean());
    }

    private static boolean isOfFunction(Instruction.Call call) {
        return !call.callee().text().startsWith("@llvm.");
    }

    private static boolean isMove(Instruction.Call call) {
        return IntrinsicNames.moves(call.callee().text())
                && DataLayout.GPU.size(call.returned().type()) <= 8;
    }

    /** Whether the shadow of what an access moves goes through the slot. */
    static boolean isFollowed(Instruction.Access access) {
        Type type = access.value().type();
        return !GpuLayout.isAggregate(type)
                && Shadow.clean(type).fitsSlot()
                && !access.pointer().type().equals(new Type.Pointer(Type.Pointer.CONSTANT));
    }

    private Shadow of(Operand operand) {
        String value = operand.value().text();
        if (suspects.contains(value)) {
            return new Shadow(Shadow.typeFor(operand.type()), Shadow.nameFor(value));
        }
        List<Operand> elements = Shadow.width(operand.type()) > 0 && value.startsWith("<")
                ? module.elements(operand.value())
                : List.of();
        if (elements.stream().anyMatch(element -> !of(element).isClean())) {
            return new Shadow(
                    Shadow.typeFor(operand.type()),
                    elements.stream().map(element -> of(element).toString()).collect(joining(", ", "<", ">")));
        }
        return Intrinsics.NO_VALUE.contains(value) ? Shadow.unset(operand.type()) : Shadow.clean(operand.type());
    }

    private void define(String value, Shadow shadow) {
        code.add(Shadow.nameFor(value), "freeze " + shadow);
    }

    private Shadow load(int slot, Type type) {
        Shadow clean = Shadow.clean(type);
        return slot < Contract.SLOT_COUNT && clean.fitsSlot()
                ? new Shadow(clean.type(), code.value("load " + clean.type() + ", " + Code.slot(slot) + ", align 16"))
                : clean;
    }

    private void store(int slot, Shadow shadow) {
        if (slot < Contract.SLOT_COUNT && shadow.fitsSlot()) {
            code.add("store " + shadow + ", " + Code.slot(slot) + ", align 16");
        }
    }

    /** The lines that have been made since the last step, which at first are for the parameters. */
    Step take() {
        return Step.plain(code.take());
    }

    Optional<String> phi(String result, Instruction.Phi phi) {
        return Optional.of(result)
                .filter(suspects::contains)
                .map(name -> IntStream.range(0, phi.labels().size())
                        .mapToObj(i -> "[" + of(phi.operands().get(i)).value() + ", %"
                                + phi.labels().get(i) + "]")
                        .collect(joining(
                                ", ",
                                "  " + Shadow.nameFor(name) + " = phi "
                                        + of(phi.operands().get(0)).type() + " ",
                                "")));
    }

    /** The line that goes just before the check of an access that {@link #isFollowed}. */
    String beforeCheck(Instruction.Access access) {
        store(
                Contract.SHADOW_SLOT,
                access.writes()
                        ? of(access.value())
                        : Shadow.clean(access.value().type()));
        return code.take();
    }

    /** Adds the steps that go before an instruction's own. */
    void before(Instruction instruction, List<Step> steps) {
        List<Operand> operands = instruction.operation().operands();
        if (instruction.operation() instanceof Instruction.Access access) {
            require(access.pointer(), "an address", steps);
        } else if (instruction.operation() instanceof Instruction.Call call) {
            for (int i = 0; i < operands.size() && (isOfFunction(call) || isMove(call)); i++) {
                if (isMove(call)) {
                    store(i, Shadow.clean(Type.Scalar.integer(64)));
                }
                store(i, of(operands.get(i)));
            }
        } else if (instruction.opcode().equals("ret")) {
            operands.forEach(value -> store(0, of(value)));
        } else if (Set.of("br", "switch").contains(instruction.opcode())) {
            operands.forEach(condition -> require(condition, "a branch", steps));
        }
        steps.add(take());
    }

    private void require(Operand operand, String purpose, List<Step> steps) {
        if (suspects.contains(operand.value().text())) {
            String unset = rules.any(of(operand)).value();
            steps.add(Step.rarely(code.take(), unset, "call void @rocm_cpu_unset(" + strings.operand(purpose) + ")"));
        }
    }

    /** The step that gives an instruction's result its shadow. The instruction may be one that stands in for the function's own. */
    Step after(Instruction instruction) {
        String result = instruction.result();
        if (suspects.contains(result)
                || (flow.definition(result).isEmpty() && mayBeUnset(instruction) && suspects.add(result))) {
            if (instruction.operation() instanceof Instruction.Access access) {
                define(
                        result,
                        isFollowed(access)
                                ? load(Contract.SHADOW_SLOT, access.value().type())
                                : Shadow.clean(access.value().type()));
            } else if (instruction.operation() instanceof Instruction.Call call
                    && (isOfFunction(call) || isMove(call))) {
                define(
                        result,
                        load(
                                0,
                                call.returned().type() instanceof Type.Function type
                                        ? type.result()
                                        : call.returned().type()));
            } else {
                define(result, rules.of(instruction));
            }
        }
        return take();
    }
}
