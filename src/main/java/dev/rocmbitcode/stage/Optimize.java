package dev.rocmbitcode.stage;

import dev.rocmbitcode.clang.Frontend;
import dev.rocmbitcode.clang.Optimizer;
import dev.rocmbitcode.context.Context;
import dev.rocmbitcode.context.Subject;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.library.Library;
import java.io.IOException;
import java.nio.file.Path;

/** Optimizes a whole library once, as clang would have optimized each source. */
public record Optimize(
        Subject subject,
        Optimizer optimizer,
        @Input Path module,
        @Output Path optimized) implements Task {
    public static Optimize of(Context context, Frontend frontend, Path module) {
        Library library = frontend.library();
        return new Optimize(
                new Subject(library.name(), frontend.platform()),
                Optimizer.of(context.tools(), frontend),
                module,
                context.layout().object(library, frontend.platform(), "optimized.bc"));
    }

    public Action action() {
        return Action.of(subject.action("optimize"), this).takesAbout(1000);
    }

    @Override
    public void run(Job job) throws IOException {
        optimizer.run(job, module, optimized);
    }
}
