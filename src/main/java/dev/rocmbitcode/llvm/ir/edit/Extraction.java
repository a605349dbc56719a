package dev.rocmbitcode.llvm.ir.edit;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Copies some globals out of a module with what they refer to, and nothing else: no constructor and no assembly. */
public final class Extraction {

    private Extraction() {}

    /** Writes the module. Its visible definitions are weak, so that a link prefers any other definition of them. */
    public static void weakly(Path text, Predicate<String> wantedNames, Path target) throws IOException {
        write(text, wantedNames, global -> true, target);
    }

    /** Like {@link #weakly}, but with null for the address of each function, so that the module suits any processor. */
    public static void data(Path text, Predicate<String> wantedNames, Path target) throws IOException {
        write(text, wantedNames, global -> global.symbol().isVariable(), target);
    }

    private static void write(Path text, Predicate<String> wantedNames, Predicate<Global> copied, Path target)
            throws IOException {
        try (ModuleText module = ModuleText.open(text);
                ModuleWriter out = new ModuleWriter(module, target)) {
            UniqueNames names = new UniqueNames(spelling -> module.find(spelling) != null);
            Map<String, String> spellings = new HashMap<>();
            Deque<Global> pending = new ArrayDeque<>();
            ModuleWriter.Naming needed = (spelling, use) -> spellings.computeIfAbsent(spelling, first -> {
                Global global = module.get(spelling);
                if (!copied.test(global)) {
                    return "null";
                }
                pending.add(global);
                return Names.isNumbered(spelling) ? names.like(spelling) : spelling;
            });
            for (Global global : module.globals()) {
                if (global.hasBody() && wantedNames.test(global.name())) {
                    needed.global(global.spelling(), Renaming.Use.ADDRESS);
                }
            }
            ModuleWriter.Origin source = out.from(module, needed);
            for (Global global = pending.poll(); global != null; global = pending.poll()) {
                source.global(
                        module.header(global).linked(global.symbol().isStrong() ? Linkage.WEAK : global.linkage()));
            }
            out.finish();
        }
    }
}
