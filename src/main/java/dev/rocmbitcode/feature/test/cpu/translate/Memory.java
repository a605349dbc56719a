package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes the {@link Step}s that access memory. Where the code is watched, the runtime also learns of the lane's own memory, and of what each access moves.
 *
 * @param shadows there if the code is watched
 */
record Memory(HostSpelling spelling, Origins origins, Code code, Optional<Shadows> shadows, boolean optimized) {
    Step access(Instruction instruction, Instruction.Access access) {
        // The GPU puts up with an address that is not aligned.
        String text = access.atomic()
                ? spelling.of(instruction.text()) + "\n"
                : spelling.of(instruction.text().without("align"::equals)) + ", align 1\n";
        String size = String.valueOf(DataLayout.GPU.storeSize(access.value().type()));
        AccessFlags meaning = new AccessFlags(spelling.module(), origins.flow());
        int flags = access.writes() ? Contract.WRITES : 0;
        String before = "";
        if (shadows.isPresent()) {
            flags |= meaning.forRaces(instruction, access);
        }
        if (shadows.isPresent() && Shadows.isFollowed(access)) {
            boolean replaces = instruction.opcode().equals("store")
                    || access.ordering().update().equals("xchg");
            flags |= Contract.SHADOWED
                    | (!access.writes() ? 0 : replaces ? Contract.STORES : Contract.COMBINES)
                    | (access.writes() && meaning.isResult(instruction, access, optimized) ? Contract.RESULT : 0);
            String forced = forcedBits(access);
            flags |= forced.isEmpty() ? 0 : Contract.FORCES;
            before = shadows.get().beforeCheck(access) + (replaces ? inValueSlot(access.value()) : forced);
        }
        Step step = new Step(Step.Kind.PLAIN, check(access.pointer(), size, flags, before), site -> text);
        step.polls = !access.plain() && !step.accesses.isEmpty();
        step.blind = step.polls && access.writes() && !origins.flow().isUsed(instruction.result());
        return step;
    }

    /** The line that hands over the bits which an atomic operation sets whatever they were, or nothing. */
    private String forcedBits(Instruction.Access access) {
        return switch (access.ordering().update()) {
            case "or" -> inValueSlot(access.value());
            case "and" ->
                "  store " + spelling.type(access.value()) + " "
                        + code.value("xor " + spelling.type(access.value()) + " "
                                + spelling.of(access.value().value()) + ", -1")
                        + ", " + Code.slot(Contract.VALUE_SLOT) + "\n";
            default -> "";
        };
    }

    /** For memcpy, memmove and memset. */
    Step range(boolean fills, List<Operand> operands, String text) {
        Operand length = operands.get(2);
        String size = length.value().text();
        if (HostSpelling.number(length).isEmpty() && !length.type().equals(Type.Scalar.integer(64))) {
            size = code.value("zext " + length.text() + " to i64");
        }
        boolean isVolatile = operands.get(3).value().text().equals("true");
        int flags = shadows.isPresent() && isVolatile ? Contract.ATOMIC | Contract.SYSTEM_SCOPE : 0;
        List<Step.Access> checks = new ArrayList<>(fills ? List.of() : check(operands.get(1), size, flags, ""));
        checks.addAll(
                shadows.isPresent()
                        ? check(
                                operands.get(0),
                                size,
                                flags | Contract.WRITES | (fills ? Contract.FILLS : Contract.COPIES),
                                inValueSlot(operands.get(1)))
                        : check(operands.get(0), size, Contract.WRITES, ""));
        Step step = new Step(Step.Kind.PLAIN, checks, site -> text);
        step.polls = !step.accesses.isEmpty() && isVolatile;
        return step;
    }

    private String inValueSlot(Operand value) {
        return "  store " + spelling.type(value) + " " + spelling.of(value.value()) + ", "
                + Code.slot(Contract.VALUE_SLOT) + ", align 16\n";
    }

    private List<Step.Access> check(Operand pointer, String size, int flags, String before) {
        Origins.Origin origin = origins.of(pointer);
        if (origin.equals(Origins.Origin.LAUNCH) && (flags & Contract.SHADOWED) == 0) {
            return List.of();
        }
        String operand = spelling.type(pointer) + " " + spelling.of(pointer.value());
        if (!origin.isOwn()) {
            return List.of(new Step.Access(origin, operand, size, flags, before));
        }
        String array = variable(origin.variable())
                .map(known ->
                        "  store ptr " + origin.variable() + ", " + Code.slot(Contract.ARRAY_SLOT) + "\n  store i64 "
                                + known + ", ptr getelementptr (i64, " + Code.slot(Contract.ARRAY_SLOT) + ", i32 1)\n")
                .orElse("");
        return shadows.isEmpty()
                ? List.of()
                : List.of(new Step.Access(
                        origin,
                        operand,
                        size,
                        flags | Contract.OWN | (array.isEmpty() ? 0 : Contract.IN_KNOWN_ARRAY),
                        before + array));
    }

    /** The size of a variable on the stack, if that is fixed. */
    private Optional<Long> variable(String name) {
        return origins.flow()
                .definition(name)
                .map(instruction -> (Instruction.Allocation) instruction.operation())
                .filter(allocation -> allocation.operands().isEmpty())
                .map(allocation -> DataLayout.GPU.size(allocation.type()));
    }

    /** An aggregate gets a gap, so that a small overrun harms nothing else. */
    Step allocate(Instruction instruction, Instruction.Allocation allocation) {
        String text = spelling.of(instruction.text()) + "\n";
        if (shadows.isEmpty()) {
            return Step.plain(text);
        }
        long size = DataLayout.GPU.size(allocation.type());
        String bytes = String.valueOf(size);
        if (!allocation.operands().isEmpty()) {
            Operand count = allocation.operands().get(0);
            bytes = code.value("mul i64 " + size + ", "
                    + (count.type().equals(Type.Scalar.integer(64))
                            ? count.value()
                            : code.value("zext " + count.text() + " to i64")));
        } else if (GpuLayout.isAggregate(allocation.type())) {
            text = "  " + instruction.result() + " = alloca [" + (size + Contract.ARRAY_GAP) + " x i8], align "
                    + allocation.alignment() + "\n";
        }
        return Step.plain(text + array(instruction.result(), bytes, true, false));
    }

    /** The line for a variable that is unset again from here on. */
    String beginLife(Operand pointer) {
        String name = origins.of(pointer).variable();
        return shadows.flatMap(watched -> variable(name))
                .map(size -> array(name, size.toString(), false, false))
                .orElse("");
    }

    /** The line for a parameter that the caller has copied to the stack. */
    String receive(Operand parameter) {
        return shadows.flatMap(watched -> Clause.find(parameter.attributes(), "byval"))
                .map(Clause::pointee)
                .map(copied ->
                        array(parameter.value().text(), String.valueOf(DataLayout.GPU.size(copied.type())), true, true))
                .orElse("");
    }

    private static String array(String name, String size, boolean isNew, boolean isSet) {
        return "  call void @rocm_cpu_array(ptr " + name + ", i64 " + size + ", i32 " + (isNew ? 1 : 0) + ", i32 "
                + (isSet ? 1 : 0) + ")\n";
    }

    /** All lanes run in one thread, so only a fence for the whole system has anything to order on the host. */
    Step fence(Instruction.Ordering ordering) {
        int flags = AccessFlags.of(ordering);
        boolean matters = (flags & Contract.SYSTEM_SCOPE) > Contract.BLOCK_SCOPE
                || (flags & ~Contract.ACQUIRES) == (Contract.BLOCK_SCOPE | Contract.RELEASES);
        boolean isTold = shadows.isPresent() && matters;
        Step step = new Step(
                Step.Kind.PAUSE,
                List.of(),
                site -> (ordering.scope().isEmpty() ? "  fence " + ordering.order() + "\n" : "")
                        + (isTold ? "  call void @rocm_cpu_fence(i32 " + flags + ")\n" : ""));
        step.releases = isTold && (flags & Contract.RELEASES) != 0;
        return step;
    }
}
