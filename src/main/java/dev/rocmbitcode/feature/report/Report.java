package dev.rocmbitcode.feature.report;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.LastRun;
import dev.rocmbitcode.feature.test.exports.ExportPasses;
import dev.rocmbitcode.feature.test.exports.FunctionCode;
import dev.rocmbitcode.feature.test.exports.Measurement;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers what the report shows. The page is not written by an action, because it shows the timeline of the build that
 * would run that action.
 */
public final class Report implements GraphExtension {
    /** The characters of assembly that the exports share, so that a browser can still open the page, and the fewest that one gets. */
    private static final int ALL_ASSEMBLY = 30_000_000;

    private static final int LEAST_ASSEMBLY = 1000;

    private final Pipeline pipeline;
    private final Path output;
    private final ExportPasses passes;
    private final DemangleNames names;

    public Report(Pipeline pipeline, List<SymbolPattern> skippedExports) {
        Context context = pipeline.context();
        this.pipeline = pipeline;
        this.output = context.roots().output();
        this.passes = new ExportPasses(pipeline, skippedExports);
        this.names =
                new DemangleNames(context.tools(), context.layout().manifest(), output.resolve("obj/demangled.json"));
    }

    public Path page() {
        return output.resolve(Page.FILE_NAME);
    }

    @Override
    public List<Scope> scopes() {
        Action demangle = Action.of("demangle", names).is(Action.Trait.UNCACHED, Action.Trait.QUIET);
        return List.of(passes.scope(), new Scope("report", List.of(demangle)));
    }

    /** Reads the report's data, after the build. A function gets no cost if any of its measurements is unknown. */
    public Findings findings() throws IOException {
        Map<String, Map<String, Findings.Code>> costs = new HashMap<>();
        Manifest manifest = Json.read(names.manifest(), Manifest.class);
        int exports = manifest.libraries().stream()
                .flatMap(library -> library.files().stream())
                .mapToInt(file -> file.exports().size())
                .sum();
        int longest = Math.max(LEAST_ASSEMBLY, ALL_ASSEMBLY / Math.max(1, exports));
        Set<String> functions = new HashSet<>();
        for (PublishedFile file : pipeline.published()) {
            SymbolTable.read(file.file()).values().stream()
                    .filter(Symbol::isFunction)
                    .forEach(symbol -> functions.add(symbol.name()));
            Measurement measured = passes.of(file).get(0);
            Map<String, String> code = FunctionCode.read(
                    measured.assembly(), longest, "; The rest is in " + Roots.below(output, measured.assembly()));
            measured.costs().exports().forEach((symbol, cost) -> {
                if (cost.usage().hasAllFigures() && cost.occupancy() != Usage.UNKNOWN) {
                    costs.computeIfAbsent(Roots.below(output, file.file()), name -> new HashMap<>())
                            .put(symbol, new Findings.Code(cost, code.getOrDefault(cost.function(), "")));
                }
            });
        }
        return new Findings(manifest, names.read(), functions, costs);
    }

    public void write(Findings findings) throws IOException {
        new Page(findings, Timeline.read(Timeline.file(output)), LastRun.read(output)).write(page());
    }
}
