package dev.rocmbitcode.feature.test.exports;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans an {@link ExportPass} for each finished module. Both the tests and the report use its measurements. */
public final class ExportPasses {
    /** Keyed by finished module, because aliases have the same bytes and share a pass. */
    private final Map<Path, PlannedCheck> passes = new LinkedHashMap<>();

    public ExportPasses(Pipeline pipeline, List<SymbolPattern> skipped) {
        for (PublishedFile file : pipeline.published()) {
            passes.computeIfAbsent(file.rewritten(), module -> ExportPass.plan(pipeline, file, skipped));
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
     * The resource usage of each exported function of a file, once the passes have run. A file that the back end
     * rejects has none.
     */
    public List<Usage> usages(PublishedFile file) throws IOException {
        return RunCheck.read(requireNonNull(passes.get(file.rewritten())).verdict())
                .usages();
    }
}
