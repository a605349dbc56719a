package dev.rocmbitcode.clang;

import dev.rocmbitcode.clang.headers.HeaderDependencies;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.library.CompileOptions;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.toolchain.Tool;
import java.util.List;
import java.util.stream.Stream;

/** How clang is called to turn bitcode into machine code. It stands in for llc, which TheRock does not ship. */
public record Backend(Tools tools, CompileOptions options, GpuTarget target, int version) {

    /** The command, but for its input and output. */
    public Command command() {
        return tools.command(Tool.CLANG)
                .args("--target=amdgcn-amd-amdhsa", "-mcpu=" + target, "-mcode-object-version=" + version)
                .args(options.widensWaves(target) ? List.of("-mwavefrontsize64") : List.of())
                .args("-" + options.optimization(target), "-nogpulib", "-fno-crash-diagnostics")
                // It would warn of our own doing: of LDS in a module with no kernel, and in LLVM 19 of version 6.
                .args("-w");
    }

    /** The back end lists no file that its assembler reads, so a result that may rest on one is not kept. */
    public static void watchAssembly(Job job, Stream<String> assembly) {
        if (assembly.anyMatch(HeaderDependencies::makesAssemblerRead)) {
            job.retryNextTime("its assembly reads a file");
        }
    }
}
