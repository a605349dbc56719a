package dev.rocmbitcode.llvm.ir.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.llvm.ir.text.Copy;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import dev.rocmbitcode.llvm.ir.text.Span;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes a copy of a whole module in which some globals are replaced. */
final class ModuleCopy {
    private ModuleCopy() {}

    /** {@code replacements} has the text to write in place of each of those globals, in the module's order. */
    static void write(ModuleText module, Renaming renaming, Map<Global, String> replacements, Path target)
            throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            long copied = 0;
            for (Map.Entry<Global, String> replacement : replacements.entrySet()) {
                Copy.renaming(
                        module.source(),
                        new Span(copied, replacement.getKey().span().start()),
                        renaming,
                        out);
                out.write(replacement.getValue().getBytes(ISO_8859_1));
                copied = replacement.getKey().span().end();
            }
            Copy.renaming(
                    module.source(), new Span(copied, module.source().whole().end()), renaming, out);
        }
    }
}
