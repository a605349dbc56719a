package dev.rocmbitcode.feature.test.exports;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The planned {@link ExportPass} of one file on one GPU, and what is made of it.
 *
 * @param measure the action that writes the {@link Costs}
 */
public record Measurement(PlannedCheck test, Action measure, Path assembly) {
    /** {@code complete} says that the file needs no device library. */
    public static Measurement plan(
            Pipeline pipeline, PublishedFile file, GpuTarget target, boolean complete, List<SymbolPattern> skipped) {
        return ExportPass.plan(pipeline, file, target, complete, skipped);
    }

    public GpuTarget target() {
        return test.target().orElseThrow();
    }

    public List<Action> actions() {
        return List.of(test.action(), measure);
    }

    public Path costsFile() {
        return measure.outputs().get(0);
    }

    /** The result, once the actions have run. */
    public Costs costs() throws IOException {
        return Json.read(costsFile(), Costs.class);
    }
}
