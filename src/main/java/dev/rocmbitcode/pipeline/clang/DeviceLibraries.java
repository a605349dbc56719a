package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Links the ocml and ockl functions that prebuilt bitcode calls. Clang does that only for a source that it compiles.
 *
 * @param files the device libraries that clang would link, given the library's arguments
 */
public record DeviceLibraries(Tools tools, @Input List<Path> files) {
    /** The files that an invocation links into its source. */
    public static List<Path> linkedBy(Invocation invocation, Path project) {
        return invocation.values("-mlink-builtin-bitcode").stream()
                .map(project::resolve)
                .distinct()
                .toList();
    }

    /** Links into a module, in place, the functions that it lacks and the device libraries have. They become internal. */
    public void complete(Job job, Path module) throws IOException {
        if (files.isEmpty()
                || SymbolTable.read(module).values().stream()
                        .allMatch(symbol -> symbol.defined() || symbol.isLlvms())) {
            return;
        }
        Path incomplete = Files.move(module, job.scratch("incomplete.bc"));
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings", "--only-needed", "--internalize")
                .input(incomplete)
                .inputs(files)
                .args("-o")
                .output(module));
    }
}
