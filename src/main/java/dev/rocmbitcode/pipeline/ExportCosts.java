package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.verify.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The size, registers and scratch of each exported function, as the GPU back end compiles it on its own. */
public final class ExportCosts {
    private static final String SCOPE = "export-costs";

    private ExportCosts() {}

    /**
     * One function in one variant. Registers and scratch include those of what it calls, and its size does not.
     *
     * @param file the variant's file name in lib/
     */
    public record Cost(String file, String symbol, long codeBytes, int vgprs, int sgprs, long scratchBytes) {}

    /** Adds the back end's actions to the graph unless they are in it, and gives the files to make. */
    public static List<Path> plan(Pipeline pipeline) {
        List<ExportPass> passes = passes(pipeline);
        List<Path> files = passes.stream().map(ExportPass::verdict).toList();
        if (pipeline.graph().leadingTo(files).isEmpty()) {
            pipeline.graph().add(SCOPE, passes.stream().map(ExportPass::action).toList());
        }
        return files;
    }

    /** The costs, once the planned files are made. A variant that the back end rejects has none, nor has a function with a figure that is unknown. */
    public static List<Cost> read(Pipeline pipeline) throws IOException {
        List<Cost> costs = new ArrayList<>();
        for (Publish file : pipeline.published()) {
            Path verdict = new ExportPass(pipeline.context(), file.source()).verdict();
            for (Usage usage : Verdicts.read(verdict).usages()) {
                if (!usage.hasAllFigures()) {
                    continue;
                }
                costs.add(new Cost(
                        file.variant().fileName(),
                        usage.symbol(),
                        usage.codeBytes(),
                        usage.vgprs(),
                        usage.sgprs(),
                        usage.scratchBytes()));
            }
        }
        return costs;
    }

    /** Aliases have the same bytes, and share a pass. */
    static List<ExportPass> passes(Pipeline pipeline) {
        Map<Path, ExportPass> passes = new LinkedHashMap<>();
        for (Publish file : pipeline.published()) {
            passes.putIfAbsent(file.source().finished(), new ExportPass(pipeline.context(), file.source()));
        }
        return List.copyOf(passes.values());
    }
}
