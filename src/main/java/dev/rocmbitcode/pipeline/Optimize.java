package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.ir.AbiVersion;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Runs opt once over a whole library. */
record Optimize(Context context, Library library, Platform platform) {

    /** The module that serves a version. */
    Path optimized(CodeObjectVersion version) {
        return context.layout().object(library, platform, isAboveAbi(version) ? "optimized_co6.bc" : "optimized.bc");
    }

    private boolean isAboveAbi(CodeObjectVersion version) {
        return version.number().orElse(0) > platform.abi();
    }

    List<Action> actions(Path module, Collection<CodeObjectVersion> versions) {
        Path shared = optimized(CodeObjectVersion.NONE);
        List<Action> actions = new ArrayList<>();
        actions.add(Action.named("optimize " + library.name() + " " + platform)
                .runs(opt(module, shared))
                .takesAbout(1000));
        for (CodeObjectVersion version : versions) {
            if (isAboveAbi(version)) {
                actions.add(Action.named("adapt " + library.name() + " " + platform + " v" + version)
                        .reads(List.of(module, shared))
                        .runs(opt(module, optimized(version)))
                        .does(job -> adapt(job, module, shared, version)));
            }
        }
        return actions;
    }

    /** A later version takes the same code, unless that code asks which version it has. */
    private void adapt(Job job, Path module, Path shared, CodeObjectVersion version) throws IOException {
        Path text = context.disassemble(job, module, "module.ll");
        if (AbiVersion.mattersAbove5(text)) {
            Path adapted = job.scratch("adapted.ll");
            AbiVersion.set(text, adapted, version.number().orElseThrow());
            job.run(opt(adapted, optimized(version)));
        } else {
            job.copy(shared, optimized(version));
        }
    }

    private Command opt(Path source, Path target) {
        GpuTarget gpu = platform.target();
        // Device library functions may name no processor, and opt inlines them only if it knows theirs.
        Command opt = context.command(Tool.OPT).args("-mcpu=" + gpu.processor());
        if (library.options().widensWaves(gpu)) {
            opt.args("-mattr=+wavefrontsize64");
        }
        opt.args("--amdhsa-code-object-version=" + platform.abi());
        // opt takes a pipeline's level from its first pass. Behind a module pass, any mix such as inline,globaldce will
        // do.
        return opt.args("-passes=globaldce," + library.passes())
                .input(source)
                .args("-o")
                .output(target);
    }
}
