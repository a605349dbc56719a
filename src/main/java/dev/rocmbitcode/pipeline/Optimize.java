package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.clang.ArgumentInputs;
import dev.rocmbitcode.clang.OptimizerOptions;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.ir.AbiVersion;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Optimizes a whole library once, as clang would have optimized each source. */
record Optimize(Context context, Library library, Platform platform) {

    /** The module that serves a version. */
    Path optimized(CodeObjectVersion version) {
        return context.layout().object(library, platform, isAboveAbi(version) ? "optimized_co6.bc" : "optimized.bc");
    }

    private boolean isAboveAbi(CodeObjectVersion version) {
        return version.number().orElse(0) > platform.abi();
    }

    List<Action> actions(Path module, Collection<CodeObjectVersion> versions, ArgumentInputs inputs) {
        Path shared = optimized(CodeObjectVersion.NONE);
        List<Action> actions = new ArrayList<>();
        actions.add(Action.named("optimize " + library.name() + " " + platform)
                .runs(optimizer(module, shared))
                .reads(inputs.files())
                .takesAbout(1000)
                .does(job -> run(job, module, shared, inputs)));
        for (CodeObjectVersion version : versions) {
            if (isAboveAbi(version)) {
                actions.add(Action.named("adapt " + library.name() + " " + platform + " v" + version)
                        .reads(List.of(module, shared))
                        .runs(optimizer(module, optimized(version)))
                        .reads(inputs.files())
                        .does(job -> adapt(job, module, shared, version, inputs)));
            }
        }
        return actions;
    }

    /** A later version takes the same code, unless that code asks which version it has. */
    private void adapt(Job job, Path module, Path shared, CodeObjectVersion version, ArgumentInputs inputs)
            throws IOException {
        Path text = context.disassemble(job, module, "module.ll");
        if (AbiVersion.mattersAbove5(text)) {
            Path adapted = job.scratch("adapted.ll");
            AbiVersion.set(text, adapted, version.number().orElseThrow());
            run(job, adapted, optimized(version), inputs);
        } else {
            job.copy(shared, optimized(version));
        }
    }

    private void run(Job job, Path source, Path target, ArgumentInputs inputs) throws IOException {
        inputs.doubt().ifPresent(job::retryNextTime);
        job.run(optimizer(source, target));
    }

    private Command optimizer(Path source, Path target) {
        OptimizerOptions options = new OptimizerOptions(library.options().invocation(platform));
        // Device library functions may name no processor, and are inlined only if the optimizer knows theirs.
        String processor = "-mcpu=" + platform.target().processor();
        Command optimizer = library.passes()
                // opt takes a pipeline's level from its first pass. Behind a module pass, any mix will do.
                .map(passes -> context.command(Tool.OPT)
                        .args(processor, "-passes=globaldce," + passes)
                        .args(options.forOpt()))
                .orElseGet(() -> context.command(Tool.CLANG)
                        .args(
                                "--target=amdgcn-amd-amdhsa",
                                processor,
                                "-nogpulib",
                                "-Qunused-arguments",
                                "-fno-crash-diagnostics")
                        .args(options.forClang())
                        // Recording the order of each value's uses takes as long as writing all else.
                        .args("-emit-llvm", "-c", "-Xclang", "-no-emit-llvm-uselists", "-x", "ir"));
        return optimizer.input(source).args("-o").output(target);
    }
}
