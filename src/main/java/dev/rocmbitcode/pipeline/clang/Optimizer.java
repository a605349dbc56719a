package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.driver.OptimizerOptions;
import dev.rocmbitcode.pipeline.clang.driver.WholeModuleOptions;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The optimizer's command for one library and platform: clang's own pipeline, or opt with the user's {@code passes}.
 * @param command without its input and output
 * @param needsWholeModule why it must not be given a library in pieces, if it must not
 */
public record Optimizer(Command command, CompileInputs inputs, Optional<String> needsWholeModule) {
    public static Optimizer of(Tools tools, Frontend frontend, boolean maySplit) {
        Library library = frontend.library();
        Platform platform = frontend.platform();
        OptimizerOptions options = new OptimizerOptions(library.options().invocation(platform));
        // Device library functions may have no target-cpu attribute, and are then inlined only if -mcpu supplies one.
        List<String> processor = platform.target().isAny()
                ? List.of()
                : List.of("-mcpu=" + platform.target().processor());
        if (library.passes().isPresent() && !tools.hasOpt()) {
            throw new BuildException("The <passes> of " + library.name()
                    + " need opt, which this LLVM lacks. Remove them, or name an opt of LLVM " + tools.llvmMajor()
                    + " in <opt>.");
        }
        Command optimizer = library.passes()
                // opt infers a pipeline's kind (module, function, loop) from its first pass. Starting with a module
                // pass lets the user mix kinds.
                .map(passes -> tools.command(Tool.OPT)
                        .args(processor)
                        .args("-passes=globaldce," + passes)
                        .args(options.forOpt()))
                .orElseGet(() -> tools.command(Tool.CLANG)
                        .args("--target=amdgcn-amd-amdhsa")
                        .args(processor)
                        .args("-nogpulib", "-Qunused-arguments", "-fno-crash-diagnostics")
                        .args(options.forClang())
                        // Recording use-list order takes as long as writing the rest of the bitcode.
                        .args("-emit-llvm", "-c", "-Xclang", "-no-emit-llvm-uselists")
                        .args(Tools.IR_INPUT));
        Optional<String> whole = maySplit && library.options().split()
                ? new WholeModuleOptions(library.options().invocation(platform), library.passes()).first()
                : Optional.of("splitOptimization is off");
        return new Optimizer(
                optimizer,
                frontend.inputs(),
                tools.hasOpt() ? whole : Optional.of("joining pieces needs opt, which this LLVM lacks"));
    }

    public void run(Job job, Path source, Path target) throws IOException {
        inputs.doubt().ifPresent(job::retryNextTime);
        job.run(command.input(source).args("-o").output(target));
    }
}
