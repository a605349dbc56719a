package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.Marking;
import dev.rocmbitcode.llvm.ir.edit.Rewriter;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.ExportForm;
import dev.rocmbitcode.model.library.IrEdits;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.VersionFlag;
import dev.rocmbitcode.pipeline.symbols.SymbolCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Applies the version flag and the user's IR edits to an optimized module, and checks the result. Aliases share the
 * result.
 *
 * @param label the library, the target and the version, as the log shows them
 * @param symbolsFile gets the {@link ModuleSymbols}, as JSON
 * @param exact gets the file to publish, where its exports have a linkage by which LLVM would drop them in later steps
 * @param text gets the final IR, where that is kept
 */
public record Rewrite(
        Tools tools,
        String label,
        VersionFlag flag,
        IrEdits edits,
        ExportForm form,
        SymbolCheck check,
        @Input Path optimized,

        @Input Path exportList,
        @Output Path finished,
        @Output Path symbolsFile,
        @Output Optional<Path> exact,
        @Output Optional<Path> text)
        implements Task {

    /**
     * Plans the rewrite for the first of the variants that share a platform and version.
     *
     * @param linked the module before optimization
     */
    public static Rewrite of(
            Context context, Library library, Variant variant, Optimize optimize, Path exportList, Path linked) {
        String target = variant.target() + (variant.version().number().isPresent() ? " v" + variant.version() : "");
        Path folder = context.layout().object(library, variant.platform(), "final");
        return new Rewrite(
                context.tools(),
                library.name() + " " + target,
                optimize.flag().node().isPresent()
                        ? VersionFlag.none(context.tools())
                        : new VersionFlag(context.tools(), variant.version()),
                library.edits(),
                library.api().form(),
                SymbolCheck.of(context, library, variant.platform(), library.name() + " (" + target + ")", linked),
                optimize.optimized(),
                exportList,
                folder.resolve(variant.stem() + ".bc"),
                folder.resolve(variant.stem() + ".json"),
                library.api()
                        .form()
                        .linkage()
                        .map(Linkage::parse)
                        .filter(Linkage::isDiscardable)
                        .map(linkage -> folder.resolve("exact/" + variant.stem() + ".bc")),
                library.edits().keepText() ? Optional.of(folder.resolve(variant.stem() + ".ll")) : Optional.empty());
    }

    public Action action() {
        return Action.of("rewrite " + label, this);
    }

    @Override
    public void run(Job job) throws IOException {
        Path module = flag.addTo(optimized, job);
        Command assembler = tools.command(Tool.LLVM_AS);
        if (edits.changeNothing()) {
            job.copy(module, finished);
        } else {
            assembler = edit(job, module, check.where());
        }
        // After an edit, what is checked and kept is what LLVM reads back from the finished file.
        Path result = job.output(finished);

        List<String> exports = Files.readAllLines(exportList);
        Json.write(job.output(symbolsFile), check.run(job, SymbolTable.read(result), exports));
        if (!form.changesNothing()) {
            result = mark(job, exports, assembler);
        }
        if (text.isPresent()) {
            // Disassembling restored the intrinsics' attributes, so strip them from the text again.
            Rewriter.strip(
                    tools.disassemble(job, result, "finished.ll"),
                    job.output(text.get()),
                    edits.attributes(),
                    List.of());
        }
    }

    /** Gives the exports their linkage and visibility, and returns the file to publish. */
    private Path mark(Job job, List<String> exports, Command assembler) throws IOException {
        Path plain = tools.disassemble(job, job.output(finished), "plain.ll");
        Path marked = job.scratch("marked.ll");
        Optional<Linkage> linkage = form.linkage().map(Linkage::parse);
        Marking.write(plain, exports, linkage.map(Linkage::pinned), form.visibility(), marked);
        job.run(assembler.input(marked).args("-o").output(finished));
        if (exact.isPresent()) {
            Marking.write(plain, exports, linkage, form.visibility(), marked);
            job.run(assembler.input(marked).args("-o").output(exact.get()));
        }
        return job.output(exact.orElse(finished));
    }

    /** Applies the user's edits, and returns the command that assembles such text. */
    private Command edit(Job job, Path module, String where) throws IOException {
        Path before = tools.disassemble(job, module, "optimized.ll");
        Path after = job.scratch("rewritten.ll");
        Rewriter.Outcome outcome = Rewriter.rewrite(before, after, edits, job.timeout(), where);
        if (!outcome.unmatched().isEmpty()) {
            throw new BuildException(
                    "The replacement '" + outcome.unmatched().get(0).pattern() + "' matches no line of " + where
                            + ". Compare it with the IR in " + before + ", or mark it <optional>true</optional>.");
        }
        if (!outcome.lasting().isEmpty()) {
            job.warn("<stripAttributes> cannot take " + String.join(", ", outcome.lasting())
                    + " off the parameters and results of LLVM's intrinsics in the bitcode of " + where
                    + ". It is gone from all else, and from the text that <keepText> keeps.");
        }
        Files.delete(before);
        if (!outcome.intrinsicAttributes().isEmpty() && !tools.hasOpt()) {
            job.warn("Without opt, <stripAttributes> cannot take attributes off "
                    + String.join(", ", outcome.intrinsicAttributes().keySet()) + " in the bitcode of " + where
                    + ". They are gone from all else.");
        }
        Command assembler = assembler(tools, outcome);
        job.run(assembler.input(after).args("-o").output(finished));
        Files.delete(after);
        return assembler;
    }

    /**
     * The command that assembles the edited text. LLVM restores an intrinsic's attributes on reading, so if any were
     * stripped, an opt pass must remove them again before writing.
     */
    public static Command assembler(Tools tools, Rewriter.Outcome outcome) {
        if (outcome.intrinsicAttributes().isEmpty() || !tools.hasOpt()) {
            return tools.command(Tool.LLVM_AS);
        }
        List<String> removals = new ArrayList<>();
        outcome.intrinsicAttributes()
                .forEach((intrinsic, names) ->
                        names.forEach(name -> removals.add("-force-remove-attribute=" + intrinsic + ":" + name)));
        return tools.command(Tool.OPT).args("-passes=forceattrs").args(removals);
    }
}
