package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.verify.TestSource;
import dev.rocmbitcode.verify.Verdict;
import java.nio.file.Path;
import java.util.List;

/**
 * A test source, compiled for one platform.
 *
 * @param frontend that of the kernels that are compiled alike
 */
record KernelUnit(Context context, Frontend frontend, TestSource source) {

    Path bitcode() {
        return context.layout().unit(frontend.library(), frontend.platform(), source.file());
    }

    /** Whether it compiled. If not, the bitcode is empty. */
    Path verdict() {
        return bitcode().resolveSibling(bitcode().getFileName() + ".json");
    }

    /** Makes a test of the action that compiles it. */
    void judge(Action compile) {
        Action.Work work = compile.work();
        Verdicts.keep(compile, verdict(), job -> {
            work.run(job);
            return Verdict.passed(List.of());
        });
    }
}
