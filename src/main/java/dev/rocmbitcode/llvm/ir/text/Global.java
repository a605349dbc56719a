package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import java.lang.ref.SoftReference;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function, variable or alias in a {@link ModuleText}, and where its text is. It is equal only to itself. */
public final class Global {
    String spelling;
    Symbol symbol;

    @Nullable
    String comdat;

    /** Its first line. */
    final Span line;

    /** A function's body, or a variable's type and value. It is the only part that can be large. */
    Span body;

    int bodyLines;

    /** The number of a function's attribute group, or -1. */
    int group = -1;

    /** Its header, for as long as the heap has room. */
    SoftReference<@Nullable Header> header = new SoftReference<>(null);

    /** What an {@link Editor} has done to the header in the file. */
    UnaryOperator<Header> edit = UnaryOperator.identity();

    Global(String spelling, Symbol symbol, @Nullable String comdat, Span line, Span body) {
        this.spelling = spelling;
        this.symbol = symbol;
        this.comdat = comdat;
        this.line = line;
        this.body = body;
    }

    /** Its name as IR spells it, with the {@code @} and any quotes. */
    public String spelling() {
        return spelling;
    }

    public Symbol symbol() {
        return symbol;
    }

    public String name() {
        return symbol.name();
    }

    public Linkage linkage() {
        return symbol.linkage();
    }

    /** Whether it has a body or a value, and is not just declared. */
    public boolean hasBody() {
        return symbol.defined() || linkage() == Linkage.AVAILABLE_EXTERNALLY;
    }

    /** Whether it must stay even if nothing in the module refers to it. */
    public boolean isRoot() {
        return hasBody() && !linkage().isDiscardable();
    }

    /** Whether it is {@code llvm.used} or {@code llvm.compiler.used}, whose members no pass may remove. */
    public boolean isUsedList() {
        return name().equals("llvm.used") || name().equals("llvm.compiler.used");
    }

    /** The comdat that it is in, as IR spells it. */
    public Optional<String> comdat() {
        return Optional.ofNullable(comdat);
    }

    /** About how many instructions a function has. */
    public int lines() {
        return bodyLines;
    }

    /** All of its text. */
    public Span span() {
        return new Span(line.start(), Math.max(line.end(), body.end()));
    }

    public Span body() {
        return body;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
