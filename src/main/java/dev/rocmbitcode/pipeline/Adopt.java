package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.ModuleEdits;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Path;

/** Takes in a prebuilt {@code .bc} or {@code .ll} file as one more unit, if it was built for the same GPU. */
record Adopt(Context context, Library library, Platform platform, Path source) {

    Path unit() {
        return context.layout().unit(library, platform, source);
    }

    Action action() {
        return Action.named("adopt " + source.getFileName() + " " + platform)
                .reads(source)
                .writes(unit())
                .does(this::run);
    }

    private void run(Job job) throws IOException {
        // opt reads both forms, prints them as this LLVM spells them, and unlike llvm-link drops nothing.
        Path text = job.scratch("prebuilt.ll");
        job.run(context.command(Tool.OPT)
                .args("-S", "-passes=verify")
                .input(source)
                .args("-o")
                .output(text));
        IrModule module = IrModule.read(text);
        String processor = platform.target().processor();
        for (String cpu : module.attributeValues("target-cpu")) {
            require(cpu.equals(processor), cpu);
        }
        require(module.triple().isEmpty() || module.triple().startsWith("amdg"), module.triple());
        int version = module.codeObjectVersion().orElse(platform.abi());
        require((version >= 5) == (platform.abi() >= 5), "code object version " + version);

        Path unmarked = job.scratch("unmarked.ll");
        ModuleEdits.withoutVersionFlag(module).apply(text, unmarked);
        job.run(context.command(Tool.LLVM_AS).input(unmarked).args("-o").output(unit()));
    }

    private void require(boolean fits, String theirs) {
        if (!fits) {
            throw new BuildException("The prebuilt " + source + " is for " + theirs + ", and " + library.name()
                    + " is being" + " built for " + platform
                    + ". Build one file for each target, and put {target} in its path.");
        }
    }
}
