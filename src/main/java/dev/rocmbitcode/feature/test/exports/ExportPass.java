package dev.rocmbitcode.feature.test.exports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.Backend;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.hsaco.KernelLink;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.SymbolIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes a whole finished module through the GPU back end, which finds intrinsics and assembly that the target lacks.
 *
 * @param deviceLibraries how to link them, if the library leaves that to its consumer
 * @param skipped the exports to leave out
 */
record ExportPass(
        Tools tools,
        Command backend,
        GpuTarget target,
        boolean builtForIt,
        Optional<KernelLink.Settings> deviceLibraries,
        List<SymbolPattern> skipped,
        @Input Path module,
        @Input Path symbolsFile,
        @Output Path listingFile)
        implements Check {

    static Measurement plan(
            Pipeline pipeline, PublishedFile file, GpuTarget target, boolean complete, List<SymbolPattern> skipped) {
        Context context = pipeline.context();
        Library library = file.library();
        Variant variant = file.variant();
        Frontend frontend = Frontend.consumer(
                context,
                library,
                library.options().language(),
                new Platform(target, variant.platform().abi()),
                pipeline.files(),
                Frontend.Extras.NONE);
        boolean own = target.equals(variant.target());
        Path stem = context.layout()
                .object(
                        library,
                        variant.platform(),
                        "backend/" + variant.stem() + (own ? "" : "." + target.processor() + target.fileSuffix()));
        ExportPass pass = new ExportPass(
                context.tools(),
                new Backend(context.tools(), frontend.options(), target, variant.toolVersion()).command(),
                target,
                own,
                complete ? Optional.empty() : Optional.of(KernelLink.Settings.alone(frontend, variant, target)),
                skipped,
                file.rewritten(),
                file.symbolsFile(),
                Path.of(stem + ".s"));

        String name = variant.fileName() + (own ? "" : " " + target);
        Path verdict = Path.of(stem + ".json");
        Action action = Action.of("generate code for " + name, new RunCheck(pass, verdict))
                .takesAbout(1000);
        MeasureExports measure = new MeasureExports(
                pass.tools,
                pass.backend,
                target,
                pass.module,
                verdict,
                pass.listingFile,
                Path.of(stem + ".costs.json"));
        return new Measurement(
                new PlannedCheck(Suite.EXPORTS, name, Optional.of(target), verdict, action),
                Action.of("measure " + name, measure).is(Action.Trait.QUIET),
                pass.listingFile);
    }

    @Override
    public Verdict run(Job job) throws IOException {
        ModuleSymbols symbols = Json.read(symbolsFile, ModuleSymbols.class);
        Set<String> all = symbols.exports().keySet();
        Demangler demangler = new Demangler(tools, job, all);
        List<String> tested = new ArrayList<>(all);
        List<String> warnings = new ArrayList<>();
        if (!skipped.isEmpty()) {
            SymbolIndex index = new SymbolIndex(all, demangler);
            for (SymbolPattern pattern : skipped) {
                Set<String> matches = index.matchingAny(List.of(pattern));
                tested.removeAll(matches);
                if (matches.isEmpty()) {
                    warnings.add("'" + pattern + "' in <skipExports> matches none of its exports.");
                }
            }
        }

        ExportCode whole = new ExportCode(tools, job, backend, complete(job));
        List<String> generated = new ArrayList<>(tested);
        Path assembly = job.output(listingFile);
        while (true) {
            ExportCode code = generated.size() == all.size() ? whole : whole.only(generated, "some.ll");
            Optional<ToolFailure> failure = code.generate(assembly);
            if (failure.isEmpty()) {
                break;
            }
            String export = requireNeedsItsCaller(whole, generated, demangler, failure.get(), warnings);
            generated.remove(export);
            warnings.add("'" + demangler.apply(export)
                    + "' is always inlined, and compiles only with its caller's constants."
                    + " Call it from a test kernel, and list it in <skipExports>.");
        }
        try (Stream<String> lines = Files.lines(assembly, ISO_8859_1)) {
            Backend.watchAssembly(job, lines);
        }
        AssemblyListing listing = AssemblyListing.read(assembly, target, symbols.imports());
        Map<String, Symbol> defined = SymbolTable.read(module);
        List<Usage> usages = new ArrayList<>();
        for (String name : tested) {
            Optional<Usage> usage = listing.usage(name, demangler.apply(name));
            // A function that is missing from the listing gets unknown figures, so that it cannot slip past its budget.
            if (usage.isPresent() || requireNonNull(defined.get(name)).isFunction()) {
                usages.add(usage.orElseGet(() -> Usage.unknown(name, demangler.apply(name))));
            }
        }
        return Verdict.passed(usages).warning(String.join("\n", warnings));
    }

    /** The module with the device libraries inlined, as in a consumer. Even threadIdx is a call of one of them. */
    private Path complete(Job job) throws IOException {
        if (deviceLibraries.isEmpty()) {
            return module;
        }
        KernelLink link = new KernelLink(tools, job, deviceLibraries.get(), module);
        link.link(module);
        link.optimize(backend);
        return link.module();
    }

    /** Returns the export behind a failure of the back end if only its caller's constants are missing, and else throws. */
    private String requireNeedsItsCaller(
            ExportCode code, List<String> exports, Demangler demangler, ToolFailure failure, List<String> warnings)
            throws IOException {
        if (!failure.output().contains("error")) {
            throw failure;
        }
        Optional<ExportCode.Rejection> own = code.rejection(exports);
        if (own.isPresent() && code.needsItsCaller(own.get())) {
            return own.get().export();
        }
        String subject = own.map(one -> "the export '" + demangler.apply(one.export()) + "'")
                .orElse("the library");
        ToolFailure shown = own.map(ExportCode.Rejection::failure).orElse(failure);
        String message = ExportCode.crashed(shown)
                ? "The back end for " + target + " crashed on " + subject + ", which is a bug in LLVM: "
                        + RunCheck.describe(shown)
                        + "\nOther code may avoid it. If the library is large, build it whole with"
                        + " -Drocm.splitOptimization=false. Else try another <optimization>, or another ROCm."
                : "The back end for " + target + " rejects " + subject + ": " + RunCheck.describe(shown)
                        + "\nGuard what this GPU lacks with "
                        + (builtForIt
                                ? "a macro such as __gfx90a__, or take the GPU out of <gpuTargets>"
                                : "a test of __oclc_ISA_version, or choose other <testTargets>")
                        + ". If it compiles in every kernel that calls it, list it in <skipExports>.";
        throw new BuildException((message + "\n" + String.join("\n", warnings)).strip());
    }
}
