package dev.rocmbitcode.feature.compare;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.api.Baseline;
import dev.rocmbitcode.feature.test.api.RecordLayouts;
import dev.rocmbitcode.feature.test.exports.ExportPasses;
import dev.rocmbitcode.feature.test.exports.Measurement;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Plans the comparison of finished libraries with a baseline. The baseline's files go through the same back end as the libraries' own, so a
 * bundle needs no stored figures, and a difference comes from the bitcode alone.
 */
public final class Comparison implements GraphExtension {
    private final Pipeline pipeline;
    private final Context context;
    private final Baseline baseline;
    private final List<SymbolPattern> skipped;
    private final ExportPasses passes;
    private final List<Action> actions = new ArrayList<>();
    private final List<Scope> scopes = new ArrayList<>();
    private final List<WriteComparison.Pair> pairs = new ArrayList<>();
    private final List<String> gpuChanges = new ArrayList<>();
    private final List<String> unmeasured = new ArrayList<>();
    private final WriteComparison write;
    private int paired;

    /** The libraries must be finished. */
    public Comparison(
            Pipeline pipeline, Baseline baseline, String label, List<SymbolPattern> skipped, Optional<Growth> limit)
            throws IOException {
        this.pipeline = pipeline;
        this.context = pipeline.context();
        this.baseline = baseline;
        this.skipped = skipped;
        passes = new ExportPasses(pipeline, skipped);
        for (Library library : pipeline.libraries()) {
            plan(library);
        }
        if (paired == 0) {
            unmeasured.add("All code and registers: the baseline has none of these libraries for any of these GPUs.");
        }

        Optional<Path> layouts = baseline.layouts().map(theirs -> RecordLayouts.file(pipeline));
        if (layouts.isPresent()) {
            scopes.addAll(RecordLayouts.plan(pipeline).scopes());
        }
        Path output = context.roots().output();
        write = new WriteComparison(
                context.tools(),
                label,
                Baseline.Pinned.of(baseline.file()),
                pipeline.published().stream().map(PublishedFile::asInput).toList(),
                layouts,
                context.toolchain().llvmVersion(),
                gpuChanges,
                pairs,
                unmeasured,
                limit,
                page(output),
                output.resolve("obj/compare.json"));
        actions.add(Action.of("compare with " + label, write).is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED));
        scopes.addAll(List.of(passes.scope(), new Scope("compare", actions)));
    }

    public static Path page(Path output) {
        return output.resolve("compare.md");
    }

    private void plan(Library library) throws IOException {
        List<Manifest.Bitcode> theirs = baseline.files(library.name());
        List<GpuTarget> ours =
                library.variants().stream().map(Variant::target).distinct().toList();
        for (GpuTarget target : ours) {
            List<PublishedFile> files = pipeline.published(library).stream()
                    .filter(file -> file.variant().target().equals(target))
                    .toList();
            List<Manifest.Bitcode> alike = target.closest(theirs, Manifest.Bitcode::target);
            if (alike.isEmpty()) {
                gpuChanges.add(Markdown.code(library.name()) + " is new for " + Markdown.code(target.toString()) + ".");
            } else {
                // One code object version stands for all: the first that both sides have.
                PublishedFile own = files.stream()
                        .filter(file -> ofVersion(alike, file).isPresent())
                        .findFirst()
                        .orElse(files.get(0));
                pair(own, ofVersion(alike, own).orElse(alike.get(0)));
            }
        }
        theirs.stream()
                .map(file -> GpuTarget.parse(file.target()))
                .distinct()
                .filter(old -> ours.stream().noneMatch(target -> target.serves(old)))
                .forEach(old -> gpuChanges.add(Markdown.code(library.name()) + " is no longer built for "
                        + Markdown.code(old.toString()) + "."));
    }

    private static Optional<Manifest.Bitcode> ofVersion(List<Manifest.Bitcode> files, PublishedFile like) {
        return files.stream()
                .filter(file ->
                        file.codeObjectVersion().equals(like.variant().version().toString()))
                .findFirst();
    }

    private void pair(PublishedFile own, Manifest.Bitcode theirs) throws IOException {
        paired++;
        if (Sha256.of(own.file()).equals(theirs.sha256())) {
            return;
        }
        Optional<String> obstacle = obstacle(own, theirs);
        if (obstacle.isPresent()) {
            unmeasured.add(
                    "Code and registers of " + Markdown.code(own.variant().fileName()) + ": " + obstacle.get());
            return;
        }
        PublishedFile old = adopt(own, theirs);
        boolean complete = ExportPasses.isComplete(own)
                && !old.variant().target().isAny()
                && theirs.imports().stream().noneMatch(name -> name.startsWith("__oc"));
        for (Measurement now : passes.of(own)) {
            Measurement before = Measurement.plan(pipeline, old, now.target(), complete, skipped);
            actions.addAll(before.actions());
            pairs.add(new WriteComparison.Pair(
                    own.library().name(), now.target().toString(), before.costsFile(), now.costsFile()));
        }
    }

    private Optional<String> obstacle(PublishedFile own, Manifest.Bitcode theirs) throws IOException {
        String llvm = baseline.manifest().toolchain().llvmVersion();
        int waveSize = own.library().options().waveSize(own.variant().target());
        if (Producer.isNewer(llvm, context.toolchain().llvmVersion())) {
            return Optional.of(
                    "the baseline is from LLVM " + Markdown.code(llvm) + ", which this toolchain is too old to read.");
        }
        if (theirs.waveSize() != 0 && theirs.waveSize() != waveSize) {
            return Optional.of(
                    "its waves have " + waveSize + " lanes, and the baseline's have " + theirs.waveSize() + ".");
        }
        return AdoptBaseline.content(baseline.file(), theirs.file(), theirs.sha256())
                        .isPresent()
                ? Optional.empty()
                : Optional.of("the baseline's " + Markdown.code(theirs.file())
                        + " is missing, or is not the file that its manifest describes.");
    }

    /** Plans a copy of the baseline's file, as one more file of the library. */
    private PublishedFile adopt(PublishedFile own, Manifest.Bitcode theirs) {
        GpuTarget target = GpuTarget.parse(theirs.target());
        Variant variant = new Variant(
                theirs.name(),
                target,
                List.of(target),
                CodeObjectVersion.parse(theirs.codeObjectVersion()),
                "baseline-" + own.variant().fileName());
        Path module = context.layout().object(own.library(), variant.platform(), "baseline/" + variant.stem() + ".bc");
        Path symbols = module.resolveSibling(variant.stem() + ".json");
        actions.add(Action.of(
                        "unpack " + variant.fileName(),
                        new AdoptBaseline(
                                context.tools(),
                                baseline.file(),
                                theirs.file(),
                                theirs.sha256(),
                                theirs.exports(),
                                module))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET));
        actions.add(Action.write(
                "write " + symbols.getFileName(),
                Json.line(new ModuleSymbols(theirs.signatures(), theirs.variables(), theirs.imports())),
                symbols));
        return new PublishedFile(own.library(), variant, module, module, symbols, Optional.empty(), module);
    }

    @Override
    public List<Scope> scopes() {
        return scopes;
    }

    @Override
    public List<Path> wanted() {
        return List.of(write.page());
    }

    /** What the page says in short, once it is written. */
    public Outcome outcome() throws IOException {
        return Json.read(write.outcome(), Outcome.class);
    }
}
