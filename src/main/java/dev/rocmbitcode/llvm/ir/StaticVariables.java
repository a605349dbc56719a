package dev.rocmbitcode.llvm.ir;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Mends static device variables that have two names. With {@code -fgpu-rdc}, clang adds {@code .static.<ID>} to the name of
 * one that host code uses. Code that it has generated before it sees that use keeps the plain name, which nothing defines.
 */
public final class StaticVariables {
    private static final String SUFFIX = ".static.";

    private StaticVariables() {}

    /** The defined name of each such variable of a translation unit, by its undefined name. */
    public static Map<String, String> misnamed(Map<String, SymbolTable.Entry> symbols) {
        Map<String, String> names = new HashMap<>();
        for (SymbolTable.Entry symbol : symbols.values()) {
            int suffix = symbol.name().indexOf(SUFFIX);
            SymbolTable.Entry plain =
                    suffix < 0 ? null : symbols.get(symbol.name().substring(0, suffix));
            if (symbol.defined() && plain != null && !plain.defined()) {
                names.put(plain.name(), symbol.name());
            }
        }
        return names;
    }

    /** Copies a module without the declarations of the {@link #misnamed} variables, and with their uses renamed. */
    public static void mend(Path text, Map<String, String> misnamed, Path target) throws IOException {
        try (ModuleText module = ModuleText.open(text);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            Renaming renaming = new Renaming() {
                @Override
                public String global(String spelling, Use use) {
                    String defined =
                            misnamed.get(requireNonNull(module.find(spelling)).name());
                    return defined == null ? spelling : Syntax.global(defined);
                }
            };
            long copied = 0;
            for (Global global : module.globals()) {
                if (misnamed.containsKey(global.name())) {
                    module.file.copy(new Span(copied, global.front.start()), renaming, out);
                    copied = global.back.end();
                }
            }
            module.file.copy(new Span(copied, Files.size(text)), renaming, out);
        }
    }
}
