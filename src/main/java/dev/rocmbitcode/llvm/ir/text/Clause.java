package dev.rocmbitcode.llvm.ir.text;

import java.util.List;
import java.util.Optional;
import org.codehaus.plexus.util.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An attribute, or another optional part of a line. Examples are {@code noundef}, {@code align 4}, {@code byval(%T)},
 * {@code "key"="value"}, {@code comdat}, {@code #0} and {@code !dbg !7}.
 *
 * @param name its first token, without quotes
 * @param value what follows the name, without quotes or parentheses; empty if nothing does
 * @param pointee the type in {@code byval}, {@code byref} and {@code sret}
 */
public record Clause(String name, String value, @Nullable Operand pointee, Fragment text) {
    /** The elements of a value such as {@code "1, 256"}. */
    public List<String> list() {
        return List.of(StringUtils.split(value, ", "));
    }

    /** The first of some clauses that has a name. */
    public static Optional<Clause> find(List<Clause> clauses, String name) {
        for (Clause clause : clauses) {
            if (clause.name.equals(name)) {
                return Optional.of(clause);
            }
        }
        return Optional.empty();
    }

    /** The value of a clause such as {@code align 4}, or 0 if there is none of that name. */
    static long number(List<Clause> clauses, String name) {
        return find(clauses, name).map(clause -> Long.parseLong(clause.value)).orElse(0L);
    }
}
