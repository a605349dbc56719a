package dev.rocmbitcode.llvm.ir.edit;

import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Copy;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Mends static device variables that have two names. With {@code -fgpu-rdc}, clang adds {@code .static.<ID>} to the name of such a variable if host code uses it. Code that it has generated before it sees that use keeps the plain name, which nothing defines.
 */
public final class StaticVariables {
    private static final String SUFFIX = ".static.";

    private StaticVariables() {}

    /** The defined name of each such variable of a translation unit, by its undefined name. */
    public static Map<String, String> misnamed(Map<String, Symbol> symbols) {
        Map<String, String> names = new HashMap<>();
        for (Symbol symbol : symbols.values()) {
            int suffix = symbol.name().indexOf(SUFFIX);
            Symbol plain = suffix < 0 ? null : symbols.get(symbol.name().substring(0, suffix));
            if (symbol.defined() && plain != null && !plain.defined()) {
                names.put(plain.name(), symbol.name());
            }
        }
        return names;
    }

    /** Copies a module without the declarations of the {@link #misnamed} variables, and with their uses renamed. */
    public static void mend(Path text, Map<String, String> misnamed, Path target) throws IOException {
        try (ModuleText module = ModuleText.open(text)) {
            Renaming renaming = new Renaming() {
                @Override
                public String global(String spelling, Use use) {
                    String defined = misnamed.get(Names.of(spelling));
                    return defined == null ? spelling : Names.global(defined);
                }
            };
            Map<Global, String> removed = new LinkedHashMap<>();
            module.globals().stream()
                    .filter(global -> misnamed.containsKey(global.name()))
                    .forEach(global -> removed.put(global, ""));
            Copy.module(module, renaming, removed, target);
        }
    }
}
