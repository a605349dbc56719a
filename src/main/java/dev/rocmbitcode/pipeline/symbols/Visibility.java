package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** Changes which symbols of a bitcode file other modules can see. */
public final class Visibility {
    private Visibility() {}

    /**
     * Copies a library with the visibility that clang gives HIP code: protected for what the host looks up, and hidden for
     * the rest. With default visibility, unused exports would stay in a code object, and calls through an alias would not be
     * inlined. The library is linked with declarations, as a link keeps the narrowest visibility of each symbol.
     */
    public static void narrow(Tools tools, Job job, Path library, Path target) throws IOException {
        List<String> declarations = SymbolTable.read(library).values().stream()
                .filter(Symbol::isVisible)
                .map(symbol -> "declare " + (symbol.isForTheHost() ? "protected" : "hidden") + " void "
                        + Names.global(symbol.name()) + "() unnamed_addr")
                .toList();
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .input(library)
                .input(Files.write(job.scratch("visibility.ll"), declarations))
                .args("-o")
                .output(target));
    }

    /** Makes all but the named symbols internal, and removes what is then unused. */
    public static void keepOnly(Tools tools, Job job, Collection<String> names, Path source, Path target)
            throws IOException {
        // opt reads each line of this file as a glob, so escape the wildcard characters.
        Path list = Files.write(
                job.scratch("visible.txt"),
                names.stream()
                        .map(name -> name.replaceAll("[\\\\*?\\[{]", "\\\\$0"))
                        .toList());
        job.run(tools.command(Tool.OPT)
                .args("-passes=internalize,globaldce")
                .input("-internalize-public-api-file=", list)
                .input(source)
                .args("-o")
                .output(target));
    }
}
