package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the first line of a function, variable or alias. */
final class HeaderParser extends Parser {
    private static final Set<String> KEYWORDS = Set.of("global", "constant", "alias", "ifunc");
    private static final Map<String, Linkage> LINKAGES =
            Stream.of(Linkage.values()).collect(Collectors.toMap(Linkage::keyword, linkage -> linkage));

    /** The calling conventions that clang gives code for AMD's GPUs, with LLVM's numbers. */
    private static final Map<String, Integer> CONVENTIONS =
            Map.of("fastcc", 8, "coldcc", 9, "amdgpu_kernel", Shape.Function.KERNEL, "amdgpu_gfx", 100);

    private final Span line;
    private final List<Clause> clauses = new ArrayList<>();

    HeaderParser(Source source, Span line, Function<String, Type> structures) {
        super(source, line, structures);
        this.line = line;
    }

    Header parse() {
        return kind == Kind.GLOBAL ? variable() : function();
    }

    private Header function() {
        boolean hasBody = skip("define");
        if (!hasBody && !skip("declare")) {
            throw unknown("a function");
        }
        clauses.addAll(clauses(() -> !isType()));
        Operand result = typed(List.copyOf(clauses));
        String spelling = take(Kind.GLOBAL);
        List<Optional<Operand>> listed =
                list('(', ')', () -> skip("...") ? Optional.empty() : Optional.of(parameter()));
        boolean variadic = listed.remove(Optional.empty());
        List<Operand> parameters = new ArrayList<>();
        List<Shape.Value> values = new ArrayList<>();
        for (Optional<Operand> parameter : listed) {
            parameters.add(parameter.orElseThrow());
            values.add(parameter.orElseThrow().shape());
        }
        Span body = new Span(previousEnd, previousEnd);
        clauses.addAll(clauses(() -> kind != Kind.END && !is('{')));
        int convention = 0;
        int group = -1;
        for (Clause clause : clauses) {
            convention = CONVENTIONS.getOrDefault(clause.name(), convention);
            group = clause.name().startsWith("#") ? Integer.parseInt(Names.of(clause.name())) : group;
        }
        Symbol symbol = start(spelling, clauses, hasBody)
                .function(new Shape.Function(result.shape(), values, variadic, convention), group >= 0);
        Header header = header(spelling, symbol, body, result, parameters);
        header.global().group = group;
        return header;
    }

    private Header variable() {
        String spelling = take(Kind.GLOBAL);
        expect('=');
        clauses.addAll(clauses(() -> !KEYWORDS.contains(text())));
        String keyword = take(Kind.WORD);
        boolean hasBody = !has("external") && !has("extern_weak");
        boolean alias = keyword.equals("alias") || keyword.equals("ifunc");
        long from = start;
        Operand type = typed(List.of());
        int space = alias ? aliasee() : (int) Clause.number(clauses, "addrspace");
        if (hasBody && !alias) {
            skipValue();
        }
        Span body = new Span(from, previousEnd);
        clauses.addAll(clauses(() -> skip(',') || kind != Kind.END));
        Symbol symbol = alias
                ? start(spelling, clauses, true)
                        .alias(keyword.equals("alias") ? Symbol.Kind.ALIAS : Symbol.Kind.IFUNC, type.type(), space)
                : start(spelling, clauses, hasBody)
                        .variable(
                                type.type(),
                                space,
                                keyword.equals("constant"),
                                has("externally_initialized"),
                                Clause.number(clauses, "align"));
        return header(spelling, symbol, body, type, List.of());
    }

    /** Moves past what an alias stands for, and returns its address space. LLVM prints no type before an expression. */
    private int aliasee() {
        expect(',');
        boolean expression = !isType();
        if (expression) {
            clauses(() -> kind == Kind.WORD);
            expect('(');
        }
        // The last pointer type is that of the base of a getelementptr, or of a cast's result.
        int space = 0;
        do {
            Type type = typed(List.of()).type();
            space = type instanceof Type.Pointer pointer ? pointer.space() : space;
            if (!isDelimiter()) {
                skipValue();
            }
        } while (expression && (skip(',') || skip("to")));
        if (expression) {
            expect(')');
        }
        return space;
    }

    private boolean has(String name) {
        return Clause.find(clauses, name).isPresent();
    }

    static Symbol.Start start(String spelling, List<Clause> clauses, boolean hasBody) {
        Linkage linkage = Linkage.EXTERNAL;
        boolean hidden = false;
        for (Clause clause : clauses) {
            linkage = LINKAGES.getOrDefault(clause.name(), linkage);
            hidden |= clause.name().equals("hidden") || clause.name().equals("protected");
        }
        return new Symbol.Start(Names.of(spelling), linkage, hidden, hasBody);
    }

    /** The front and the back are what the line has before and after {@code body}. */
    private Header header(String spelling, Symbol symbol, Span body, Operand type, List<Operand> parameters) {
        // A comdat with no name has the global's.
        String comdat = Clause.find(clauses, "comdat")
                .map(clause -> clause.value().isEmpty() ? "$" + spelling.substring(1) : clause.value())
                .orElse(null);
        return new Header(
                new Global(spelling, symbol, comdat, line, body),
                new Fragment(source.text(line.start(), body.start())),
                new Fragment(source.text(body.end(), line.end())),
                clauses,
                type,
                parameters);
    }
}
