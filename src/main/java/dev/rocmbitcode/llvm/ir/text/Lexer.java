package dev.rocmbitcode.llvm.ir.text;

import org.jspecify.annotations.Nullable;

/** Cuts text IR into tokens. It stands on one token at a time, and makes a string of it only on request. */
class Lexer {
    private static final boolean[] SPACE = Source.anyOf(" \t\r\n");
    static final boolean[] QUOTE = Source.anyOf("\"");
    private static final boolean[] LINE_END = Source.anyOf("\n");
    private static final boolean[] MARKED = Source.anyOf("@%!#;\"");
    private static final boolean[] IN_WORD =
            Source.anyOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-+\\");

    /** What a token is. */
    enum Kind {
        /** A keyword, a number or a label. */
        WORD,
        STRING,
        /** {@code @name} */
        GLOBAL,
        /** {@code %name}, which is a value, a block or a structure type. */
        LOCAL,
        /** {@code $name} */
        COMDAT,
        /** {@code !7}, {@code !name}, {@code !"text"}, or the {@code !} before a tuple. */
        METADATA,
        /** {@code #7}, which is an attribute group, or the name of a debug record. */
        HASH,
        COMMENT,
        PUNCTUATION,
        END
    }

    final Source source;
    private final long limit;
    Kind kind = Kind.END;
    long start;
    long end;

    /** Where the token before this one ended. */
    long previousEnd;

    private char first;
    private @Nullable String text;

    /** Stands before the first token of a range. */
    Lexer(Source source, Span span) {
        this.source = source;
        end = span.start();
        limit = span.end();
    }

    /** Moves to the next token, and tells whether there is one. */
    final boolean next() {
        return read(source.find(SPACE, false, end, limit));
    }

    /** Moves to the next string, comment, or token with one of the sigils {@code @%!#}, which is much quicker. */
    final boolean nextMarked() {
        return read(source.find(MARKED, true, end, limit));
    }

    /** Like {@link #nextMarked}, but it may pass over a local whose first character a table lacks. Most marked tokens are locals. */
    final boolean nextMarked(boolean[] locals) {
        return read(source.findUnlessLocal(MARKED, locals, end, limit));
    }

    private boolean read(long offset) {
        previousEnd = end;
        start = offset;
        text = null;
        first = offset < limit ? source.at(offset) : 0;
        kind = switch (first) {
            case 0 -> Kind.END;
            case '"' -> Kind.STRING;
            case '@' -> Kind.GLOBAL;
            case '%' -> Kind.LOCAL;
            case '$' -> Kind.COMDAT;
            case '!' -> Kind.METADATA;
            case '#' -> Kind.HASH;
            case ';' -> Kind.COMMENT;
            default -> IN_WORD[first] ? Kind.WORD : Kind.PUNCTUATION;
        };
        end = switch (kind) {
            case END -> limit;
            case PUNCTUATION -> start + 1;
            case COMMENT -> source.find(LINE_END, true, start, limit);
            case STRING -> endOfString(start);
            case WORD -> source.find(IN_WORD, false, start, limit);
            default ->
                source.at(start + 1) == '"' ? endOfString(start + 1) : source.find(IN_WORD, false, start + 1, limit);
        };
        return kind != Kind.END;
    }

    /** A string holds no bare quote, which is written \22. */
    private long endOfString(long quote) {
        return Math.min(limit, source.find(QUOTE, true, quote + 1, limit) + 1);
    }

    final String text() {
        if (text == null) {
            text = source.text(start, end);
        }
        return text;
    }

    final boolean is(char punctuation) {
        return first == punctuation;
    }

    final boolean is(String word) {
        return kind == Kind.WORD && first == word.charAt(0) && text().equals(word);
    }

    /** Whether a digit follows the token's sigil. */
    final boolean isNumbered() {
        return Character.isDigit(source.at(start + 1));
    }

    /** The number of a metadata node or an attribute group. */
    final int number() {
        int number = 0;
        for (long offset = start + 1; offset < end; offset++) {
            number = number * 10 + source.at(offset) - '0';
        }
        return number;
    }

    /** How the global on which it stands is used. */
    final Renaming.Use use() {
        if (touches('(')) {
            return Renaming.Use.CALL;
        }
        // In any other constant, a type stands before the name.
        return source.at(start - 1) == '(' ? Renaming.Use.BLOCK_ADDRESS : Renaming.Use.ADDRESS;
    }

    /** Whether a character comes directly after the token. */
    final boolean touches(char character) {
        return source.at(end) == character;
    }
}
