package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.edit.AbiVersion;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Produces the optimized module for a code object version above the platform's ABI version. It copies the platform's
 * optimized module, unless the code depends on the version: then it sets the version and optimizes again.
 *
 * @param own how to optimize again, and where the result goes either way
 * @param shared the platform's optimized module
 */
public record AdaptToVersion(
        Optimize own, int version, @Input Path shared) implements Task {
    public static AdaptToVersion of(Optimize shared, int version) {
        Optimize own = new Optimize(
                shared.tools(),
                shared.subject(),
                shared.optimizer(),
                shared.flag(),
                shared.module(),
                shared.optimized().resolveSibling("optimized_co" + version + ".bc"));
        return new AdaptToVersion(own, version, shared.optimized());
    }

    public Action action() {
        return Action.of(own.subject().action("adapt") + " v" + version, this);
    }

    @Override
    public void run(Job job) throws IOException {
        if (ModuleText.read(own.module(), AbiVersion::mattersAbove5)) {
            Path adapted = job.scratch("adapted.ll");
            AbiVersion.set(own.module(), adapted, version);
            own.run(job, adapted);
        } else {
            job.copy(shared, own.optimized());
        }
    }
}
