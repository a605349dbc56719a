package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a library's own code as bitcode, for the modules that depend on it. The optimizer does not wait for this. */
public record AssemblePart(
        Tools tools,
        Subject subject,
        @Input Path text,
        @Output Path part) implements Task {
    public static AssemblePart of(Internalize own) {
        return new AssemblePart(
                own.tools(), own.subject(), own.text(), own.text().resolveSibling("internalized.bc"));
    }

    public Action action() {
        return Action.of(subject.action("assemble"), this).is(Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        tools.assemble(job, text, part);
    }
}
