package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.ModuleEdits;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Links into a library what it needs of its dependencies. Each comes as its part, which holds none of its own
 * dependencies, so one that is reached by two ways is still there once, and so is its state.
 */
record Merge(Context context, Library library, Platform platform) {

    Path merged() {
        return context.layout().object(library, platform, "merged.bc");
    }

    Action action(Path own, Path exports, List<Path> parts) {
        return Action.named("merge " + library.name() + " " + platform)
                .reads(List.of(own, exports))
                .reads(parts)
                .writes(merged())
                .does(job -> run(job, own, new HashSet<>(Files.readAllLines(exports)), parts));
    }

    private void run(Job job, Path own, Set<String> exports, List<Path> parts) throws IOException {
        Path text = job.scratch("merged.ll");
        job.run(context.command(Tool.LLVM_LINK)
                .args("-S")
                .input(own)
                .inputs(parts)
                .args("-o")
                .output(text));
        // A caller's hidden declaration has made each definition hidden.
        Path pinned = job.scratch("pinned.ll");
        ModuleEdits.exporting(exports).apply(text, pinned);

        Set<String> visible = new Exports(IrModule.read(pinned), library.name()).sharedVariables();
        visible.addAll(exports);
        Internalize.keepOnly(context, job, visible, pinned, merged());
    }
}
