package dev.rocmbitcode.llvm.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A piece of text IR, such as a type, a value or an instruction. It is edited by its tokens, so that the same letters in a
 * string or a name stay as they are.
 */
public record Fragment(String text) {
    static final Fragment EMPTY = new Fragment("");

    private static final Pattern DWARF_SPACE =
            Pattern.compile("(?<=\\()%1$s(, )?|, %1$s".formatted("DW_OP_constu, \\d+, DW_OP_swap, DW_OP_xderef"));

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /** Without the {@link Clause}s whose names pass a test. */
    public Fragment without(Predicate<String> names) {
        return edited(name -> names.test(name) ? "" : name);
    }

    /** With each keyword and each clause's name replaced as a function says. If that gives nothing, the whole clause goes. */
    public Fragment edited(UnaryOperator<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Copy.editing(new Source(text), new Span(0, text.length()), words, out);
        return new Fragment(out.toString(ISO_8859_1));
    }

    /** Without the operations by which a debug expression says which address space its address is in. */
    public Fragment withoutDwarfSpaces() {
        return new Fragment(DWARF_SPACE.matcher(text).replaceAll(""));
    }

    public Fragment renamed(Renaming renaming) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        copy(renaming, out);
        return new Fragment(out.toString(ISO_8859_1));
    }

    public void copy(Renaming renaming, OutputStream out) {
        Copy.renaming(new Source(text), new Span(0, text.length()), renaming, out);
    }

    /** The spelling of each global that it mentions. */
    public List<String> globals() {
        return tokens(Lexer.Kind.GLOBAL);
    }

    /** The spelling of each local value, block and structure type that it mentions. */
    public List<String> locals() {
        return tokens(Lexer.Kind.LOCAL);
    }

    private List<String> tokens(Lexer.Kind kind) {
        List<String> tokens = new ArrayList<>();
        for (Lexer lexer = new Lexer(new Source(text), new Span(0, text.length())); lexer.nextMarked(); ) {
            if (lexer.kind == kind) {
                tokens.add(lexer.text());
            }
        }
        return tokens;
    }

    @Override
    public String toString() {
        return text;
    }
}
