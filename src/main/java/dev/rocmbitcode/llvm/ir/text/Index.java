package dev.rocmbitcode.llvm.ir.text;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.Type;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where each part of a module's text is. One pass over the file finds them, and parses all but bodies and metadata. */
final class Index {

    /** The lines with the source's name, the data layout and the triple. */
    final List<String> preamble = new ArrayList<>();

    /** The lines of module-level assembly. */
    final List<String> assembly = new ArrayList<>();

    final Map<String, Fragment> types = new LinkedHashMap<>();

    /** The characters that follow the {@code %} in the types' names, and the quote, which may hide any. */
    final boolean[] typeInitials = Lexer.QUOTE.clone();

    final Map<String, String> comdats = new HashMap<>();
    final Map<String, Global> globals = new LinkedHashMap<>();

    /** The globals that have been given another name, by the one that the file has. */
    final Map<String, Global> named = new HashMap<>();

    final Map<Integer, List<Clause>> groups = new HashMap<>();
    final Map<String, List<Integer>> namedMetadata = new LinkedHashMap<>();
    String triple = "";

    /** The start of each node's line. Debug information has millions, so they are not objects. */
    long[] nodes = new long[0];

    private final Source source;
    private final Map<String, Type> structures = new HashMap<>();

    Index(Source source) {
        this.source = source;
        for (Span line = source.line(0); line.start() < line.end(); line = source.line(line.end())) {
            line = read(line);
        }
    }

    /** Reads the part that starts with a line, and returns all of that part. */
    private Span read(Span line) {
        Parser parser = new Parser(source, line, this::structure);
        switch (parser.kind) {
            case GLOBAL -> add(line);
            case LOCAL -> {
                types.put(parser.text(), new Fragment(text(line)));
                typeInitials[parser.text().charAt(1)] = true;
            }
            case COMDAT -> comdats.put(parser.text(), text(line));
            case METADATA -> readMetadata(parser);
            // From LLVM 23 on, the text of module-level assembly follows on lines of its own.
            case STRING -> assembly.add(text(line));
            case COMMENT, END -> {}
            default -> {
                if (parser.is("define")) {
                    return readBody(add(line));
                }
                readOther(parser, line);
            }
        }
        return line;
    }

    private void readOther(Parser parser, Span line) {
        if (parser.is("declare")) {
            add(line);
        } else if (parser.skip("attributes")) {
            int number = parser.number();
            parser.next();
            parser.expect('=');
            parser.expect('{');
            groups.put(number, parser.clauses(() -> !parser.is('}')));
        } else if (parser.is("module")) {
            assembly.add(text(line));
        } else if (parser.is("source_filename") || parser.skip("target")) {
            preamble.add(text(line));
            if (parser.skip("triple") && parser.skip('=')) {
                triple = Names.unquote(parser.text());
            }
        } else if (!parser.is('^')) {
            // A line with ^ is part of a ThinLTO summary, which says nothing new.
            throw parser.unknown("a definition");
        }
    }

    private void readMetadata(Parser parser) {
        if (parser.isNumbered()) {
            int number = parser.number();
            if (number >= nodes.length) {
                nodes = Arrays.copyOf(nodes, number + number / 2 + 16);
            }
            nodes[number] = parser.start;
            return;
        }
        String name = parser.take(Lexer.Kind.METADATA).substring(1);
        parser.expect('=');
        parser.next();
        namedMetadata.put(name, parser.list('{', '}', () -> {
            if (!parser.isNumbered()) {
                throw parser.unknown("a node's number");
            }
            return Integer.parseInt(parser.take(Lexer.Kind.METADATA).substring(1));
        }));
    }

    private Global add(Span line) {
        Header header = new HeaderParser(source, line, this::structure).parse();
        Global global = header.global();
        global.header = new SoftReference<>(header);
        globals.put(global.spelling(), global);
        return global;
    }

    private Span readBody(Global function) {
        Span line = function.line;
        for (char first = 0; first != '}'; ) {
            first = source.at(line.end());
            line = source.line(line.end());
            if (first == 0) {
                throw source.unknown(function.line.start(), "a function that ends");
            }
            function.bodyLines += first == ' ' ? 1 : 0;
        }
        function.body = new Span(function.line.end(), line.end());
        return function.span();
    }

    private String text(Span line) {
        return source.text(line.start(), line.end()).stripTrailing();
    }

    /** The type that a name such as {@code %struct.S} stands for. LLVM prints all types before anything uses one. */
    Type structure(String spelling) {
        Type known = structures.putIfAbsent(spelling, Type.OPAQUE);
        if (known == null) {
            String line = requireNonNull(types.get(spelling), spelling).text();
            Span definition = new Span((spelling + " = type ").length(), line.length());
            known = new Parser(new Source(line), definition, this::structure).type();
            known = known instanceof Type.Struct struct
                    ? new Type.Struct(struct.fields(), struct.packed(), false)
                    : known;
            structures.put(spelling, known);
        }
        return known;
    }
}
