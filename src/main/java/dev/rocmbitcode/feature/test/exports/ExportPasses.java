package dev.rocmbitcode.feature.test.exports;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plans an {@link ExportPass} for each finished module. The tests, the report and the comparison use its measurements. */
public final class ExportPasses {
    /** Keyed by finished module and GPU, because aliases have the same bytes and share a pass. */
    private final Map<Path, Map<GpuTarget, Measurement>> passes = new LinkedHashMap<>();

    public ExportPasses(Pipeline pipeline, List<SymbolPattern> skipped) {
        this(pipeline, TestTargets.AS_BUILT, skipped);
    }

    public ExportPasses(Pipeline pipeline, TestTargets gpus, List<SymbolPattern> skipped) {
        for (PublishedFile file : pipeline.published()) {
            GpuTarget built = file.variant().target();
            for (GpuTarget id : gpus.ids(List.of(file))) {
                if (!gpus.files(List.of(file), id).isEmpty()) {
                    passes.computeIfAbsent(file.rewritten(), key -> new LinkedHashMap<>())
                            .computeIfAbsent(
                                    built.covers(id) ? built : id,
                                    target -> Measurement.plan(pipeline, file, target, isComplete(file), skipped));
                }
            }
        }
    }

    /** Whether a file has what it needs of the device libraries. */
    public static boolean isComplete(PublishedFile file) {
        return file.library().options().linkDeviceLibraries()
                && !file.variant().target().isAny();
    }

    private Stream<Measurement> all() {
        return passes.values().stream().flatMap(byGpu -> byGpu.values().stream());
    }

    public List<PlannedCheck> tests() {
        return all().map(Measurement::test).toList();
    }

    public Scope scope() {
        return new Scope(
                "export-costs", all().flatMap(pass -> pass.actions().stream()).toList());
    }

    /** Those of a file: one, or for {@code amdgcn} one for each GPU that stands for it. */
    public List<Measurement> of(PublishedFile file) {
        return List.copyOf(requireNonNull(passes.get(file.rewritten())).values());
    }
}
