package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Syntax;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Gives a library's symbols the visibility that clang gives HIP code: protected for what the host looks up, and hidden
 * for the rest. A linker must keep a symbol of default visibility in the code object, and must allow for another that
 * replaces it, so unused exports would stay and calls through an alias would not be inlined.
 */
public final class ConsumerVisibility {

    private ConsumerVisibility() {}

    /** Copies a bitcode file. It links it with declarations, as a link keeps the narrowest visibility of each symbol. */
    public static void apply(Tools tools, Job job, Path library, Path target) throws IOException {
        List<String> declarations = SymbolTable.read(library).values().stream()
                .filter(SymbolTable.Entry::isVisible)
                .map(symbol -> "declare " + (symbol.isForTheHost() ? "protected" : "hidden") + " void "
                        + Syntax.global(symbol.name()) + "() unnamed_addr")
                .toList();
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .input(library)
                .input(Files.write(job.scratch("visibility.ll"), declarations))
                .args("-o")
                .output(target));
    }
}
