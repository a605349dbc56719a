package dev.rocmbitcode.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.report.Findings;
import dev.rocmbitcode.verify.AssemblyListing;
import dev.rocmbitcode.verify.Usage;
import dev.rocmbitcode.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes a whole finished module through the GPU back end, which finds intrinsics and assembly that the target lacks. */
record ExportPass(Context context, Rewrite module) {

    Path verdict() {
        Variant variant = module.variant();
        return context.layout().object(module.library(), variant.platform(), "backend/" + variant.stem() + ".json");
    }

    Action action() {
        Action action = Action.named("generate code for " + module.variant().fileName())
                .runs(generate(module.finished()))
                .reads(module.contents())
                .takesAbout(1000);
        return Verdicts.keep(action, verdict(), this::run);
    }

    private Verdict run(Job job) throws IOException {
        ModuleSymbols contents = Json.read(module.contents(), ModuleSymbols.class);
        List<String> exports = List.copyOf(contents.exports().keySet());
        Demangler demangler = new Demangler(context, job, exports);
        Path assembly = job.scratch("exports.s");
        try {
            job.run(generate(module.finished())
                    .args("-S", "-fverbose-asm", "-o")
                    .output(assembly));
            // Inline assembly is copied into a listing unread. The listing is quick to assemble, but not all that
            // LLVM prints can be read back, so only the direct way may reject a library.
            Command assemble = backend().args("-c").input(assembly).args("-o").output(job.scratch("exports.o"));
            if (!job.attempt(assemble).succeeded()) {
                job.run(toObject(job, module.finished()));
            }
        } catch (ToolFailure failure) {
            throw rejection(job, exports, demangler, failure);
        }
        try (Stream<String> lines = Files.lines(assembly, ISO_8859_1)) {
            Backend.watchAssembly(job, lines);
        }
        AssemblyListing listing =
                AssemblyListing.read(assembly, module.variant().target(), contents.imports());
        List<Usage> usages = new ArrayList<>();
        contents.exports().forEach((name, type) -> {
            Optional<Usage> usage = listing.usage(name, demangler.apply(name));
            // A function that the listing seems to lack must not slip past its budget.
            if (usage.isPresent() || Findings.isFunction(type)) {
                usages.add(usage.orElseGet(() -> Usage.unknown(name, demangler.apply(name))));
            }
        });
        return Verdict.passed(usages);
    }

    private Command backend() {
        Variant variant = module.variant();
        int version = variant.toolVersion();
        return new Backend(context, module.library().options(), variant.target(), version).command();
    }

    private Command generate(Path optimized) {
        return backend().args("-Xclang", "-disable-llvm-passes", "-x", "ir").input(optimized);
    }

    private Command toObject(Job job, Path optimized) {
        return generate(optimized).args("-c", "-o").output(job.scratch("exports.o"));
    }

    /** The back end seldom says which function it is in, so the exports are halved until one is left. */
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
        return new BuildException("The back end for " + module.variant().target() + " rejects "
                + (own.isPresent() ? "the export '" + demangler.apply(suspects.get(0)) + "'" : "the library") + ": "
                + Verdicts.describe(own.orElse(failure))
                + "\nGuard what this GPU lacks with a macro such as __gfx90a__, or take the GPU out of <gpuTargets>.");
    }

    private Optional<ToolFailure> rejection(Job job, List<String> exports) throws IOException {
        Path part = job.scratch("part.bc");
        Internalize.keepOnly(context, job, exports, module.finished(), part);
        try {
            job.run(toObject(job, part));
            return Optional.empty();
        } catch (ToolFailure failure) {
            return Optional.of(failure);
        }
    }
}
