package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.llvm.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Parses one instruction. */
final class InstructionParser extends Parser {
    private static final Set<String> TAIL = Set.of("tail", "musttail", "notail");

    private final Span span;

    InstructionParser(Source source, Span span, Function<String, Type> structures) {
        super(source, span, structures);
        this.span = span;
    }

    Instruction parse() {
        String result = kind == Kind.LOCAL ? take(Kind.LOCAL) : "";
        skip('=');
        clauses(() -> TAIL.contains(text()));
        if (kind != Kind.HASH && !Instruction.OPCODES.contains(text())) {
            throw unknown("an instruction");
        }
        String opcode = take(kind);
        Fragment text = new Fragment(source.text(span.start(), span.end()).stripTrailing());
        return new Instruction(text, result, opcode, operation(opcode));
    }

    private Instruction.Operation operation(String opcode) {
        return switch (opcode) {
            case "load", "store", "atomicrmw", "cmpxchg" -> access(opcode);
            case "call" -> call();
            case "icmp" -> comparison();
            case "getelementptr" -> address();
            default -> Instruction.CASTS.contains(opcode) ? cast() : other();
        };
    }

    /** The words before an instruction's first type. */
    private List<Clause> flags() {
        return clauses(() -> !isType());
    }

    private Instruction.Access access(String opcode) {
        boolean simple = opcode.equals("load") || opcode.equals("store");
        List<Clause> flags = flags();
        Operand first = opcode.equals("load") ? typed(List.of()) : operand();
        expect(',');
        Operand second = operand();
        return new Instruction.Access(
                simple ? second : first,
                simple ? first : second,
                !opcode.equals("load"),
                simple && flags.isEmpty(),
                !simple || Clause.find(flags, "atomic").isPresent());
    }

    private Instruction.Address address() {
        typed(flags());
        expect(',');
        return new Instruction.Address(operand());
    }

    private Instruction.Call call() {
        Operand returned = typed(flags());
        Optional<Instruction.Assembly> assembly = is("asm") ? Optional.of(assembly()) : Optional.empty();
        Fragment callee = assembly.isPresent() ? Fragment.EMPTY : value();
        return new Instruction.Call(returned, callee, assembly, list('(', ')', this::operand));
    }

    private Instruction.Assembly assembly() {
        clauses(() -> kind == Kind.WORD);
        String text = Names.unquote(take(Kind.STRING));
        expect(',');
        return new Instruction.Assembly(text, Names.unquote(take(Kind.STRING)));
    }

    private Instruction.Comparison comparison() {
        String predicate = "";
        for (Clause flag : flags()) {
            predicate = flag.name();
        }
        Operand left = operand();
        expect(',');
        return new Instruction.Comparison(predicate, left, value());
    }

    private Instruction.Cast cast() {
        flags();
        Operand from = operand();
        take(Kind.WORD);
        return new Instruction.Cast(from, typed(List.of()));
    }

    private Instruction.Other other() {
        List<String> successors = new ArrayList<>();
        while (kind != Kind.END) {
            if (skip("label")) {
                successors.add(take(Kind.LOCAL).substring(1));
            } else {
                next();
            }
        }
        return new Instruction.Other(successors);
    }
}
