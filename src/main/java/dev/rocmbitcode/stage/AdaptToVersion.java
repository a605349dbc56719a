package dev.rocmbitcode.stage;

import dev.rocmbitcode.clang.Optimizer;
import dev.rocmbitcode.context.Subject;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.ir.AbiVersion;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Produces the optimized module for a code object version above the platform's ABI version. It copies the platform's
 * optimized module, unless the code depends on the version: then it sets the version and optimizes again.
 *
 * @param module the module before optimization
 * @param shared the platform's optimized module
 */
public record AdaptToVersion(
        Tools tools,
        Subject subject,
        Optimizer optimizer,
        int version,
        @Input Path module,
        @Input Path shared,
        @Output Path optimized)
        implements Task {
    public static AdaptToVersion of(Tools tools, Optimize shared, int version) {
        return new AdaptToVersion(
                tools,
                shared.subject(),
                shared.optimizer(),
                version,
                shared.module(),
                shared.optimized(),
                shared.optimized().resolveSibling("optimized_co" + version + ".bc"));
    }

    public Action action() {
        return Action.of(subject.action("adapt") + " v" + version, this);
    }

    @Override
    public void run(Job job) throws IOException {
        Path text = tools.disassemble(job, module, "module.ll");
        if (AbiVersion.mattersAbove5(text)) {
            Path adapted = job.scratch("adapted.ll");
            AbiVersion.set(text, adapted, version);
            optimizer.run(job, adapted, optimized);
        } else {
            job.copy(shared, optimized);
        }
    }
}
