package dev.rocmbitcode.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.clang.Backend;
import dev.rocmbitcode.context.Context;
import dev.rocmbitcode.context.ModuleSymbols;
import dev.rocmbitcode.context.PublishedFile;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.hsaco.Usage;
import dev.rocmbitcode.io.Json;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.symbols.Demangler;
import dev.rocmbitcode.symbols.Prune;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes a whole finished module through the GPU back end, which finds intrinsics and assembly that the target lacks. */
record ExportPass(
        Tools tools,
        Command backend,
        GpuTarget target,
        @Input Path module,
        @Input Path symbolsFile) implements Check {

    static PlannedCheck plan(Context context, PublishedFile file) {
        Variant variant = file.variant();
        Command backend = new Backend(
                        context.tools(), file.library().options(), variant.target(), variant.toolVersion())
                .command();
        ExportPass pass =
                new ExportPass(context.tools(), backend, variant.target(), file.rewritten(), file.symbolsFile());
        Path verdict =
                context.layout().object(file.library(), variant.platform(), "backend/" + variant.stem() + ".json");
        Action action = Action.of("generate code for " + variant.fileName(), new RunCheck(pass, verdict))
                .takesAbout(1000);
        return new PlannedCheck(Suite.EXPORTS, variant.fileName(), Optional.of(variant.target()), verdict, action);
    }

    @Override
    public Verdict run(Job job) throws IOException {
        ModuleSymbols symbols = Json.read(symbolsFile, ModuleSymbols.class);
        List<String> exports = List.copyOf(symbols.exports().keySet());
        Demangler demangler = new Demangler(tools, job, exports);
        Path assembly = job.scratch("exports.s");
        try {
            job.run(generate(module).args("-S", "-fverbose-asm", "-o").output(assembly));
            // Inline assembly is not checked when a listing is written, so assemble the listing, which is quick. LLVM
            // cannot read back everything that it prints, so on failure compile straight to an object, and let that
            // decide.
            Command assemble = backend.args("-c").input(assembly).args("-o").output(job.scratch("exports.o"));
            if (!job.attempt(assemble).succeeded()) {
                job.run(toObject(job, module));
            }
        } catch (ToolFailure failure) {
            throw rejection(job, exports, demangler, failure);
        }
        try (Stream<String> lines = Files.lines(assembly, ISO_8859_1)) {
            Backend.watchAssembly(job, lines);
        }
        AssemblyListing listing = AssemblyListing.read(assembly, target, symbols.imports());
        List<Usage> usages = new ArrayList<>();
        symbols.exports().forEach((name, type) -> {
            Optional<Usage> usage = listing.usage(name, demangler.apply(name));
            // A function missing from the listing gets unknown figures, so that it cannot slip past its budget.
            if (usage.isPresent() || ModuleSymbols.isFunction(type)) {
                usages.add(usage.orElseGet(() -> Usage.unknown(name, demangler.apply(name))));
            }
        });
        return Verdict.passed(usages);
    }

    private Command generate(Path optimized) {
        return backend.args("-Xclang", "-disable-llvm-passes", "-x", "ir").input(optimized);
    }

    private Command toObject(Job job, Path optimized) {
        return generate(optimized).args("-c", "-o").output(job.scratch("exports.o"));
    }

    /** Builds the error for a back end failure. The back end seldom names the function, so the exports are bisected. */
    private BuildException rejection(Job job, List<String> exports, Demangler demangler, ToolFailure failure)
            throws IOException {
        if (!failure.output().contains("error")) {
            return failure;
        }
        List<String> suspects = exports;
        while (suspects.size() > 1) {
            List<String> half = suspects.subList(0, suspects.size() / 2);
            suspects = rejection(job, half).isPresent() ? half : suspects.subList(half.size(), suspects.size());
        }
        // Module-level assembly, and what is marked as used, fail whichever export is kept.
        Optional<ToolFailure> own = rejection(job, List.of()).isPresent() ? Optional.empty() : rejection(job, suspects);
        return new BuildException("The back end for " + target + " rejects "
                + (own.isPresent() ? "the export '" + demangler.apply(suspects.get(0)) + "'" : "the library") + ": "
                + RunCheck.describe(own.orElse(failure))
                + "\nGuard what this GPU lacks with a macro such as __gfx90a__, or take the GPU out of <gpuTargets>.");
    }

    private Optional<ToolFailure> rejection(Job job, List<String> exports) throws IOException {
        Path part = job.scratch("part.bc");
        Prune.keepOnly(tools, job, exports, module, part);
        try {
            job.run(toObject(job, part));
            return Optional.empty();
        } catch (ToolFailure failure) {
            return Optional.of(failure);
        }
    }
}
