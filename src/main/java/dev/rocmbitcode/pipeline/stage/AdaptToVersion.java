package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.AbiVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Produces the optimized module for a code object version above the platform's ABI version. It copies the platform's
 * optimized module, unless the code depends on the version: then it sets the version and optimizes again.
 *
 * @param own how to optimize again, and where the result goes either way
 * @param shared the outputs of the platform's optimization, in the order of this task's own
 */
public record AdaptToVersion(
        Optimize own, int version, @Input List<Path> shared) implements Task {
    public static AdaptToVersion of(Optimize shared, int version) {
        Optimize own = new Optimize(
                shared.tools(),
                shared.subject(),
                shared.optimizer(),
                shared.module(),
                shared.optimized().resolveSibling("optimized_co" + version + ".bc"),
                shared.outline().map(file -> file.resolveSibling("outline_co" + version + ".ll")));
        return new AdaptToVersion(
                own,
                version,
                Stream.concat(Stream.of(shared.optimized()), shared.outline().stream())
                        .toList());
    }

    public Action action() {
        return Action.of(own.subject().action("adapt") + " v" + version, this);
    }

    @Override
    public void run(Job job) throws IOException {
        if (AbiVersion.mattersAbove5(own.module())) {
            Path adapted = job.scratch("adapted.ll");
            AbiVersion.set(own.module(), adapted, version);
            own.run(job, adapted);
        } else {
            for (int i = 0; i < shared.size(); i++) {
                job.copy(shared.get(i), job.outputs().get(i));
            }
        }
    }
}
