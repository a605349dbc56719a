package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.llvm.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses what all kinds of line are made of: types, values and clauses. Each method leaves it on the token after its part. */
class Parser extends Lexer {
    private static final Set<String> UNSIZED =
            Set.of("void", "opaque", "label", "metadata", "token", "x86_amx", "x86_mmx", "target");
    private static final Set<String> SIMPLE_CONSTANTS =
            Set.of("true", "false", "null", "none", "undef", "poison", "zeroinitializer");
    private static final Set<String> PREFIXED_CONSTANTS = Set.of("c", "dso_local_equivalent", "no_cfi");
    private static final Set<String> CONSTANT_FUNCTIONS = Set.of("splat", "blockaddress", "ptrauth");
    private static final Set<String> TAKES_A_TOKEN = Set.of("align", "section", "partition", "code_model", "gc");
    private static final Set<String> TAKES_AN_OPERAND = Set.of("personality", "prefix", "prologue");
    private static final Set<String> TAKES_A_TYPE = Set.of("byval", "byref", "sret");

    private final Function<String, Type> structures;

    /** {@code structures} gives the type that a name such as {@code %struct.S} stands for. */
    Parser(Source source, Span span, Function<String, Type> structures) {
        super(source, span);
        this.structures = structures;
        next();
    }

    final BuildException unknown(String expected) {
        return source.unknown(start, expected);
    }

    /** Returns the token's text, and moves on. */
    final String take(Kind wanted) {
        if (kind != wanted) {
            throw unknown("a " + wanted.name().toLowerCase(Locale.ROOT) + " token");
        }
        String text = text();
        next();
        return text;
    }

    /** Moves on if this is the token, and tells whether it was. */
    final boolean skip(char punctuation) {
        return is(punctuation) && (next() || kind == Kind.END);
    }

    final boolean skip(String word) {
        return is(word) && (next() || kind == Kind.END);
    }

    final void expect(char punctuation) {
        if (!skip(punctuation)) {
            throw unknown("'" + punctuation + "'");
        }
    }

    /** Moves past one token, or past a pair of brackets with all that they hold. */
    final void skipTree() {
        int depth = 0;
        do {
            depth += isOpening() ? 1 : isClosing() ? -1 : 0;
        } while (next() && depth > 0);
    }

    private boolean isOpening() {
        return is('(') || is('[') || is('{') || is('<');
    }

    private boolean isClosing() {
        return is(')') || is(']') || is('}') || is('>');
    }

    /** Whether this token ends an element of a list. */
    final boolean isDelimiter() {
        return is(',') || isClosing() || kind == Kind.END;
    }

    /** The text from an offset to the end of the last token that was passed. */
    final Fragment since(long offset) {
        return new Fragment(offset >= previousEnd ? "" : source.text(offset, previousEnd));
    }

    /** A list that has commas between its elements and brackets around them. */
    final <T> List<T> list(char open, char close, Supplier<T> element) {
        expect(open);
        List<T> elements = new ArrayList<>();
        while (!is(close) && (elements.isEmpty() || skip(','))) {
            elements.add(element.get());
        }
        expect(close);
        return elements;
    }

    final boolean isType() {
        return kind == Kind.LOCAL
                || (isOpening() && !is('('))
                || (kind == Kind.WORD && (is("ptr") || simpleType() != null));
    }

    private @Nullable Type simpleType() {
        // LLVM 23 has a type b8 for raw bytes, besides i8.
        if ((is('i') || is('b')) && isNumbered()) {
            return new Type.Scalar(text(), number());
        }
        return UNSIZED.contains(text()) ? new Type.Unsized(text()) : Type.FLOATS.get(text());
    }

    final Type type() {
        Type type = baseType();
        // A parameter list makes a function's type. Before LLVM 17, a star may make a pointer.
        while (is('(') || is('*') || is("addrspace")) {
            if (is('(')) {
                List<Type> parameters = list('(', ')', () -> skip("...") ? Type.VOID : type());
                type = new Type.Function(type, parameters, parameters.remove(Type.VOID));
            } else {
                type = pointer();
                expect('*');
            }
        }
        return type;
    }

    private Type pointer() {
        return new Type.Pointer(is("addrspace") ? Integer.parseInt(clause().value()) : 0);
    }

    private Type baseType() {
        if (kind == Kind.LOCAL) {
            String name = take(Kind.LOCAL);
            // A structure may hold a typed pointer to itself.
            return is('*') || is("addrspace") ? Type.OPAQUE : structures.apply(name);
        }
        if (skip("ptr")) {
            return pointer();
        }
        if (is('{') || (is('<') && touches('{'))) {
            boolean packed = skip('<');
            Type struct = new Type.Struct(list('{', '}', this::type), packed, true);
            if (packed) {
                expect('>');
            }
            return struct;
        }
        if (is('[') || is('<')) {
            return sequence(is('<'));
        }
        Type simple = simpleType();
        if (simple == null) {
            throw unknown("a type");
        }
        // A target's own type has parameters.
        if (touches('(')) {
            next();
        }
        skipTree();
        return simple;
    }

    private Type sequence(boolean vector) {
        next();
        if (!Character.isDigit(source.at(start))) {
            throw unknown("a length");
        }
        long length = Long.parseLong(take(Kind.WORD));
        take(Kind.WORD);
        Type element = type();
        expect(vector ? '>' : ']');
        return new Type.Sequence(length, element, vector);
    }

    /** A type alone, to which the caller has read the attributes. */
    final Operand typed(List<Clause> attributes) {
        long from = start;
        Type type = type();
        return new Operand(type, since(from), attributes, Fragment.EMPTY);
    }

    /** A type, its attributes and a value. */
    final Operand operand() {
        Operand operand = parameter();
        if (operand.value().isEmpty()) {
            throw unknown("a value");
        }
        return operand;
    }

    /** Like {@link #operand}, but the value may be missing, as it is in a declaration. */
    final Operand parameter() {
        Operand typed = typed(List.of());
        if (typed.type().equals(Type.METADATA) && isType()) {
            return new Operand(
                    typed.type(), typed.typeText(), List.of(), operand().text());
        }
        List<Clause> attributes = clauses(() -> kind == Kind.STRING || (kind == Kind.WORD && !isConstant()));
        return new Operand(typed.type(), typed.typeText(), attributes, isDelimiter() ? Fragment.EMPTY : value());
    }

    private boolean isConstant() {
        return isSimpleConstant() || isExpression() || PREFIXED_CONSTANTS.contains(text());
    }

    private boolean isSimpleConstant() {
        // From LLVM 23 on, a float may be written as f0x3F800000 or +inf.
        return is('-')
                || is('+')
                || Character.isDigit(source.at(start))
                || text().startsWith("f0x")
                || SIMPLE_CONSTANTS.contains(text());
    }

    private boolean isExpression() {
        return CONSTANT_FUNCTIONS.contains(text()) || Instruction.OPCODES.contains(text());
    }

    final Fragment value() {
        long from = start;
        skipValue();
        return since(from);
    }

    final void skipValue() {
        if (kind == Kind.WORD && isExpression()) {
            // The flags and the predicate stand before the operands.
            do {
                boolean hasOperands = touches('(') && CONSTANT_FUNCTIONS.contains(text());
                clause();
                if (hasOperands) {
                    return;
                }
            } while (kind == Kind.WORD);
        } else if ((kind == Kind.WORD && PREFIXED_CONSTANTS.contains(text()))
                || (kind == Kind.METADATA && (touches('(') || touches('{')))) {
            next();
        } else if (isDelimiter() || (kind == Kind.WORD && !isSimpleConstant())) {
            throw unknown("a value");
        }
        skipTree();
    }

    /** The clauses that come for as long as a test holds. */
    final List<Clause> clauses(BooleanSupplier test) {
        List<Clause> clauses = new ArrayList<>(0);
        while (test.getAsBoolean()) {
            clauses.add(clause());
        }
        return clauses;
    }

    final Clause clause() {
        if (kind == Kind.END || kind == Kind.PUNCTUATION || kind == Kind.GLOBAL || kind == Kind.LOCAL) {
            throw unknown("an attribute");
        }
        long from = start;
        String token = text();
        boolean parenthesis = touches('(');
        boolean takesToken = kind == Kind.METADATA || TAKES_A_TOKEN.contains(token);
        boolean equals = touches('=');
        next();
        String value = "";
        Operand pointee = null;
        if (parenthesis && TAKES_A_TYPE.contains(token)) {
            pointee = list('(', ')', () -> typed(List.of())).get(0);
        } else if (parenthesis) {
            long open = start;
            skipTree();
            value = source.text(open + 1, previousEnd - 1);
        } else if (equals ? skip('=') : takesToken) {
            value = take(kind);
        } else if (TAKES_AN_OPERAND.contains(token)) {
            value = operand().text().toString();
        }
        return new Clause(Names.unquote(token), Names.unquote(value), pointee, since(from));
    }
}
