package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a library's own code as bitcode, for the modules that depend on it. It is planned only where one may. */
public record AssemblePart(
        Tools tools, @Input Path text, @Output Path bitcode) implements Task {
    /** Where the part of some text goes, which the manifest names whether or not it is there. */
    public static Path partOf(Internalize own) {
        return own.text().resolveSibling("internalized.bc");
    }

    /** Writes to a file what belongs at a part's place, from the text beside that place. */
    public static Action action(Tools tools, Path part, Path target) {
        return Action.of(
                        "assemble " + part.subpath(part.getNameCount() - 3, part.getNameCount() - 1),
                        new AssemblePart(tools, part.resolveSibling(Internalize.TEXT), target))
                .is(Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        tools.assemble(job, text, bitcode);
    }
}
