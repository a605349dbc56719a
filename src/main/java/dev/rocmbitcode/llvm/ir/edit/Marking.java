package dev.rocmbitcode.llvm.ir.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/** Gives some definitions another linkage or visibility. */
public final class Marking {
    private Marking() {}

    /** Copies a module. A definition that a link may replace stays so, since the code around it relies on that. */
    public static void write(
            Path text, Collection<String> names, Optional<Linkage> linkage, Optional<String> visibility, Path target)
            throws IOException {
        Set<String> wanted = Set.copyOf(names);
        try (ModuleText module = ModuleText.open(text);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            long copied = 0;
            for (Global global : module.globals()) {
                if (global.symbol().defined() && wanted.contains(global.name())) {
                    Linkage own = global.linkage();
                    Header header = module.header(global);
                    Header marked = header.marked(
                            linkage.filter(other -> other.isReplaceable() || !own.isReplaceable())
                                    .orElse(own),
                            visibility);
                    module.source().copy(copied, global.span().start(), out);
                    out.write(marked.front().text().getBytes(ISO_8859_1));
                    copied = global.span().start() + header.front().text().length();
                }
            }
            module.source().copy(copied, module.source().whole().end(), out);
        }
    }
}
