package dev.rocmbitcode.pipeline.symbols;

import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.ModuleEdits;
import dev.rocmbitcode.llvm.ir.edit.Pruning;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;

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

    /** Makes all but the named symbols internal, removes what is then unused, and writes the rest as text. */
    public static void keepOnly(Tools tools, Job job, Collection<String> names, Path bitcode, Path text)
            throws IOException {
        try (ModuleText module = ModuleText.open(tools.disassemble(job, bitcode, "whole.ll"))) {
            // Clang hides a kernel that is written in C, and a linker would then drop it.
            Set<String> kernels = module.globals().stream()
                    .filter(global -> global.symbol().isKernel()
                            && module.header(global).clause("hidden").isPresent())
                    .map(Global::name)
                    .collect(toSet());
            new Pruning(module, new ModuleEdits(kernels, true, Set.of(), Set.of(), Set.of()), Set.copyOf(names))
                    .write(text, flag -> true);
        }
    }
}
