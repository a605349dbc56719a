package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.llvm.ir.Type;
import java.util.Set;

/**
 * What a line of a module holds, as its first tokens show.
 *
 * @param name the number of a group, or the name of named metadata
 */
public record Line(Kind kind, String name) {
    private static final Set<String> SIGNATURES =
            Set.of("define", "declare", "call", "tail", "musttail", "notail", "invoke", "callbr");

    /** The kinds of line that are edited differently. */
    public enum Kind {
        /** The first line of a function, or a call. Only these have attributes beside a parameter or a result. */
        SIGNATURE,
        GROUP,
        NAMED_METADATA,
        NODE,
        COMMENT,
        OTHER
    }

    public static Line of(Source source, Span span) {
        Parser parser = new Parser(source, span, name -> Type.OPAQUE);
        if (parser.kind == Lexer.Kind.METADATA) {
            return parser.isNumbered()
                    ? new Line(Kind.NODE, "")
                    : new Line(Kind.NAMED_METADATA, parser.text().substring(1));
        }
        if (parser.touches(' ') && parser.skip("attributes")) {
            return new Line(Kind.GROUP, parser.text().substring(1));
        }
        if (parser.kind == Lexer.Kind.LOCAL && parser.next()) {
            parser.skip('=');
        }
        boolean signature = parser.touches(' ') && SIGNATURES.contains(parser.text());
        return new Line(parser.kind == Lexer.Kind.COMMENT ? Kind.COMMENT : signature ? Kind.SIGNATURE : Kind.OTHER, "");
    }
}
