package dev.rocmbitcode.llvm.ir.text;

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

    /** The number of the metadata node with its place in the source, if it has one. */
    public OptionalInt location() {
        for (Lexer lexer = new Lexer(
                        new Source(text.text()), new Span(0, text.text().length()));
                lexer.nextMarked(); ) {
            if (lexer.text().equals("!dbg") && lexer.next()) {
                return OptionalInt.of(lexer.number());
            }
        }
        return OptionalInt.empty();
    }

    /** The operands, for the kinds of instruction whose operands the plugin needs. */
    public sealed interface Operation {}

    /**
     * A load, a store or an atomic operation.
     *
     * @param value what is written; for a load, only its type
     * @param plain whether it is neither atomic nor volatile
     */
    public record Access(Operand pointer, Operand value, boolean writes, boolean plain, boolean atomic)
            implements Operation {}

    /** A {@code getelementptr}. */
    public record Address(Operand base) implements Operation {}

    /**
     * A call of a function or of inline assembly.
     *
     * @param returned the type of the result, or of the whole function if that has varying arguments
     * @param callee empty for assembly
     */
    public record Call(Operand returned, Fragment callee, Optional<Assembly> assembly, List<Operand> arguments)
            implements Operation {}

    /** Inline assembly, without quotes and escapes. */
    public record Assembly(String text, String constraints) {}

    /** A conversion to another type. */
    public record Cast(Operand from, Operand to) implements Operation {}

    /** An {@code icmp}. */
    public record Comparison(String predicate, Operand left, Fragment right) implements Operation {}

    /** Any other instruction. {@code successors} has the label of each block that it may branch to. */
    public record Other(List<String> successors) implements Operation {}
}
