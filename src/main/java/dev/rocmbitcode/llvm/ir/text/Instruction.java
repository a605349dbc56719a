package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.llvm.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One instruction, or a debug record.
 *
 * @param text all of it, without the line end
 * @param result the spelling of the value that it defines, or nothing
 */
public record Instruction(Fragment text, String result, String opcode, Operation operation) {
    static final Set<String> CASTS = Set.of(
            "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast"
                    .split(" ", -1));

    static final Set<String> OPCODES =
            Stream.concat(CASTS.stream(), Stream.of("""
            ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable
            fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor
            extractelement insertelement shufflevector extractvalue insertvalue
            alloca load store fence cmpxchg atomicrmw getelementptr
            icmp fcmp phi select freeze call va_arg landingpad catchpad cleanuppad""".split("\\s", -1))).collect(Collectors.toUnmodifiableSet());

    /** The number of the metadata node that is attached under a name such as {@code !dbg}, if there is one. */
    public OptionalInt attachment(String name) {
        for (Lexer lexer = new Lexer(
                        new Source(text.text()), new Span(0, text.text().length()));
                lexer.nextMarked(); ) {
            if (lexer.text().equals(name) && lexer.next()) {
                return OptionalInt.of(lexer.number());
            }
        }
        return OptionalInt.empty();
    }

    /** The parts of an instruction. */
    public sealed interface Operation {
        /** The values that it uses. */
        List<Operand> operands();
    }

    /**
     * A load, a store or an atomic operation.
     *
     * @param value what is written; for a load, only its type
     * @param plain whether it is neither atomic nor volatile
     */
    public record Access(Operand pointer, Operand value, boolean writes, boolean plain, Ordering ordering)
            implements Operation {
        public boolean atomic() {
            return !ordering.order().isEmpty();
        }

        @Override
        public List<Operand> operands() {
            return writes ? List.of(pointer, value) : List.of(pointer);
        }
    }

    /**
     * A fence, or how an access is atomic.
     *
     * @param scope such as {@code agent}; empty for the whole system
     * @param order such as {@code acquire}; empty for an access that is not atomic
     * @param update what an {@code atomicrmw} does, such as {@code add}
     */
    public record Ordering(String scope, String order, String update) implements Operation {
        @Override
        public List<Operand> operands() {
            return List.of();
        }
    }

    /** An {@code alloca}. It has an operand if it is for some number of values of its type. */
    public record Allocation(Type type, List<Operand> operands, long alignment) implements Operation {}

    /** A {@code phi}, with a label for each operand. */
    public record Phi(List<Operand> operands, List<String> labels) implements Operation {}

    /** A {@code getelementptr}. */
    public record Address(List<Operand> operands) implements Operation {
        public Operand base() {
            return operands.get(0);
        }
    }

    /**
     * A call of a function or of inline assembly.
     *
     * @param returned the type of the result, or of the whole function if that has varying arguments
     * @param callee empty for assembly
     */
    public record Call(Operand returned, Fragment callee, Optional<Assembly> assembly, List<Operand> arguments)
            implements Operation {
        @Override
        public List<Operand> operands() {
            return arguments;
        }
    }

    /** Inline assembly, without quotes and escapes. */
    public record Assembly(String text, String constraints) {}

    /** A conversion to another type. */
    public record Cast(Operand from, Operand to) implements Operation {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }
    }

    /** An {@code icmp}. */
    public record Comparison(String predicate, Operand left, Fragment right) implements Operation {
        @Override
        public List<Operand> operands() {
            return List.of(left, left.with(right));
        }
    }

    /**
     * Any other instruction.
     *
     * @param operands for arithmetic, {@code select}, {@code freeze}, {@code ret} and the instructions for vectors and aggregates, all of
     *     them, where an index into an aggregate has no type. For a branch, its condition. Otherwise none
     * @param successors the label of each block that it may branch to
     */
    public record Other(List<Operand> operands, List<String> successors) implements Operation {}
}
