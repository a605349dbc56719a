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

    private static final Set<String> ORDERS =
            Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");

    /** The second operand of these has the type of the first. */
    private static final Set<String> BINARY = Set.of(
            "add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor fcmp".split(" ", -1));

    private static final Set<String> LISTING = Set.of(
            "fneg freeze select extractelement insertelement shufflevector extractvalue insertvalue".split(" ", -1));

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
            case "fence" -> ordering("");
            case "alloca" -> allocation();
            case "phi" -> phi();

            default -> Instruction.CASTS.contains(opcode) ? cast() : other(opcode);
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
                ordering(
                        opcode.equals("atomicrmw") ? flags.get(flags.size() - 1).name() : ""));
    }

    private Instruction.Ordering ordering(String update) {
        String scope = "";
        while (kind != Kind.END && !ORDERS.contains(text())) {
            if (is("syncscope")) {
                scope = clause().value();
            } else {
                next();
            }
        }
        return new Instruction.Ordering(scope, kind == Kind.END ? "" : text(), update);
    }

    private Instruction.Allocation allocation() {
        Type type = typed(flags()).type();
        List<Operand> count = skip(',') && isType() ? List.of(operand()) : List.of();
        skip(',');
        return new Instruction.Allocation(type, count, is("align") ? Long.parseLong(clause().value()) : 1);
    }

    private Instruction.Phi phi() {
        Operand type = typed(flags());
        List<Operand> values = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        while (skip('[')) {
            values.add(type.with(value()));
            expect(',');
            labels.add(take(Kind.LOCAL).substring(1));
            expect(']');
            skip(',');
        }
        return new Instruction.Phi(values, labels);
    }

    /** The operands up to the attachments. */
    private List<Operand> operands() {
        List<Operand> operands = new ArrayList<>();
        do {
            operands.add(isType() ? operand() : new Operand(Type.VOID, Fragment.EMPTY, List.of(), value()));
        } while (skip(',') && kind != Kind.METADATA);
        return operands;
    }

    private Instruction.Address address() {
        typed(flags());
        expect(',');
        return new Instruction.Address(operands());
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

    private Instruction.Other other(String opcode) {
        List<Operand> operands = List.of();
        if (BINARY.contains(opcode)) {
            flags();
            Operand left = operand();
            expect(',');
            operands = List.of(left, left.with(value()));
        } else if (LISTING.contains(opcode)) {
            flags();
            operands = operands();
        } else if (Set.of("br", "switch", "ret").contains(opcode) && !is("label") && !is("void")) {
            operands = List.of(operand());
        }
        List<String> successors = new ArrayList<>();
        while (kind != Kind.END) {
            if (skip("label")) {
                successors.add(take(Kind.LOCAL).substring(1));
            } else {
                next();
            }
        }
        return new Instruction.Other(operands, successors);
    }
}
