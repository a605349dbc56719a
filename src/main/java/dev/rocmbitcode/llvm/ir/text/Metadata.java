package dev.rocmbitcode.llvm.ir.text;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** A metadata node: a tuple, or a node of the debug information. Its fields are parsed when they are asked for. */
public final class Metadata {
    private final Fragment line;
    private final boolean distinct;
    private final String kind;
    private final int startOfFields;

    /**
     * A field of a node, or an element of a tuple.
     *
     * @param name empty in a tuple
     * @param value its last token: a string without its quotes, a number without its type, or a word
     * @param node the number of the node that it refers to, if it does
     * @param constant whether it is a type and a value, such as {@code i32 4}
     */
    public record Field(String name, String value, OptionalInt node, boolean constant, Fragment text) {}

    Metadata(Source source, Span span) {
        line = new Fragment(source.text(span.start(), span.end()));
        Parser parser = new Parser(source, span, name -> Type.OPAQUE);
        parser.take(Lexer.Kind.METADATA);
        parser.expect('=');
        distinct = parser.skip("distinct");
        kind = parser.take(Lexer.Kind.METADATA).substring(1);
        startOfFields = (int) (parser.start - span.start());
    }

    public Fragment line() {
        return line;
    }

    public boolean isDistinct() {
        return distinct;
    }

    /** Such as {@code DISubprogram}. It is empty for a tuple. */
    public String kind() {
        return kind;
    }

    public List<Field> fields() {
        Parser parser = new Parser(
                new Source(line.text()), new Span(startOfFields, line.text().length()), name -> Type.OPAQUE);
        return parser.list(kind.isEmpty() ? '{' : '(', kind.isEmpty() ? '}' : ')', () -> field(parser));
    }

    private static Field field(Parser parser) {
        long from = parser.start;
        String name = parser.touches(':') ? parser.take(Lexer.Kind.WORD) : "";
        parser.skip(':');
        boolean constant = parser.isType();
        String value = "";
        OptionalInt node = OptionalInt.empty();
        while (!parser.isDelimiter()) {
            boolean metadata = parser.kind == Lexer.Kind.METADATA;
            node = metadata && parser.isNumbered() ? OptionalInt.of(parser.number()) : OptionalInt.empty();
            value = metadata && node.isEmpty() ? Names.of(parser.text()) : Names.unquote(parser.text());
            parser.skipTree();
        }
        return new Field(name, value, node, constant, parser.since(from));
    }

    /** The line without some named fields. */
    public Fragment without(Set<String> names) {
        return new Fragment(fields().stream()
                .filter(field -> !names.contains(field.name()))
                .map(field -> field.text().text())
                .collect(joining(", ", line.text().substring(0, startOfFields + 1), ")\n")));
    }

    public Optional<Field> field(String name) {
        return fields().stream().filter(field -> field.name().equals(name)).findFirst();
    }
}
