package dev.rocmbitcode.llvm.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.llvm.ir.Type;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Copies a range of text IR of any length, and changes some of its tokens. */
public final class Copy {
    private static final boolean[] ALL = new boolean[256];

    static {
        Arrays.fill(ALL, true);
    }

    private final Parser tokens;
    private final OutputStream out;
    private long copied;

    private Copy(Source source, Span span, OutputStream out) {
        this.tokens = new Parser(source, span, name -> Type.OPAQUE);
        this.out = out;
        copied = span.start();
    }

    /**
     * Copies through a {@link Renaming}. It leaves out comments, and the {@code !srcloc} of inline assembly, which is an
     * offset into a compiler's memory that any edit above it would change.
     */
    public static void renaming(Source source, Span span, Renaming renaming, OutputStream out) {
        renaming(source, span, renaming, ALL, out);
    }

    static void renaming(Source source, Span span, Renaming renaming, boolean[] locals, OutputStream out) {
        Copy copy = new Copy(source, span, out);
        do {
            copy.rename(renaming);
        } while (copy.tokens.nextMarked(locals));
        source.copy(copy.copied, span.end(), out);
    }

    /** Copies a whole module likewise. {@code replacements} has the text for some globals, in the module's order. */
    public static void module(ModuleText module, Renaming renaming, Map<Global, String> replacements, Path target)
            throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            long copied = 0;
            for (Map.Entry<Global, String> replacement : replacements.entrySet()) {
                renaming(
                        module.source(),
                        new Span(copied, replacement.getKey().span().start()),
                        renaming,
                        out);
                out.write(replacement.getValue().getBytes(ISO_8859_1));
                copied = replacement.getKey().span().end();
            }
            renaming(module.source(), new Span(copied, module.source().whole().end()), renaming, out);
        }
    }

    private void rename(Renaming renaming) {
        long start = tokens.start;
        switch (tokens.kind) {
            case GLOBAL -> rename(renaming.global(tokens.text(), tokens.use()));
            case LOCAL -> rename(tokens.isNumbered() ? renaming.unnamed(tokens.text()) : renaming.type(tokens.text()));
            case METADATA, HASH -> {
                if (tokens.isNumbered()) {
                    renumber(tokens.is('!') ? renaming.node(tokens.number()) : renaming.group(tokens.number()));
                } else if (tokens.source.at(start + 1) == 's' && tokens.text().equals("!srcloc") && tokens.next()) {
                    drop(start, tokens.end);
                }
            }
            case COMMENT -> drop(start, tokens.end);
            default -> {}
        }
    }

    /** Copies with the edits of {@link Fragment#edited}. */
    public static void editing(Source source, Span span, UnaryOperator<String> words, OutputStream out) {
        Copy copy = new Copy(source, span, out);
        while (copy.tokens.kind != Lexer.Kind.END) {
            copy.edit(words);
        }
        source.copy(copy.copied, span.end(), out);
    }

    private void edit(UnaryOperator<String> words) {
        boolean startsClause = switch (tokens.kind) {
            case WORD, HASH -> true;
            // A string with no =value is a constant, inline assembly or a section's name.
            case STRING -> tokens.touches('=');
            case METADATA -> !tokens.isNumbered() && tokens.touches(' ') && tokens.source.at(tokens.end + 1) == '!';
            default -> false;
        };
        if (startsClause) {
            String edited = words.apply(Names.unquote(tokens.text()));
            if (edited.isEmpty()) {
                long start = tokens.start;
                tokens.clause();
                drop(start, tokens.previousEnd);
                return;
            }
            if (tokens.kind == Lexer.Kind.WORD) {
                rename(edited);
            }
        }
        tokens.next();
    }

    private void renumber(int number) {
        if (number != tokens.number()) {
            replace(tokens.start + 1, tokens.end, Integer.toString(number));
        }
    }

    private void rename(String text) {
        if (!text.equals(tokens.text())) {
            replace(tokens.start, tokens.end, text);
        }
    }

    /** Leaves out a clause with the spaces and any comma before it, or a comment with the spaces. */
    private void drop(long start, long end) {
        long from = start;
        while (from > copied && tokens.source.at(from - 1) == ' ') {
            from--;
        }
        replace(
                from > copied && tokens.source.at(from - 1) == ',' && tokens.kind != Lexer.Kind.COMMENT
                        ? from - 1
                        : from,
                end,
                "");
    }

    private void replace(long start, long end, String text) {
        tokens.source.copy(copied, start, out);
        try {
            out.write(text.getBytes(ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        copied = end;
    }
}
