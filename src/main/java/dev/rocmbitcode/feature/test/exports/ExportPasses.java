package dev.rocmbitcode.feature.test.exports;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans an {@link ExportPass} for each finished module. Both the tests and the report use its measurements. */
public final class ExportPasses {
    /** Keyed by finished module and GPU, because aliases have the same bytes and share a pass. */
    private final Map<List<Object>, PlannedCheck> passes = new LinkedHashMap<>();

    private final Map<Path, PlannedCheck> firstOfFile = new HashMap<>();

    public ExportPasses(Pipeline pipeline, List<SymbolPattern> skipped) {
        this(pipeline, TestTargets.AS_BUILT, skipped);
    }

    public ExportPasses(Pipeline pipeline, TestTargets gpus, List<SymbolPattern> skipped) {
        for (PublishedFile file : pipeline.published()) {
            GpuTarget built = file.variant().target();
            for (GpuTarget id : gpus.ids(List.of(file))) {
                if (!gpus.files(List.of(file), id).isEmpty()) {
                    GpuTarget target = built.covers(id) ? built : id;
                    firstOfFile.putIfAbsent(
                            file.rewritten(),
                            passes.computeIfAbsent(
                                    List.of(file.rewritten(), target),
                                    key -> ExportPass.plan(pipeline, file, target, skipped)));
                }
            }
        }
    }

    public Collection<PlannedCheck> tests() {
        return passes.values();
    }

    public Scope scope() {
        return new Scope(
                "export-costs", tests().stream().map(PlannedCheck::action).toList());
    }

    /**
     * The resource usage of each exported function of a file on its first GPU, once the passes have run. A file that the back end
     * rejects has none.
     */
    public List<Usage> usages(PublishedFile file) throws IOException {
        return RunCheck.read(requireNonNull(firstOfFile.get(file.rewritten())).verdict())
                .usages();
    }
}
