package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.Rewriter;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.IrEdits;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.Tools;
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
 * @param text gets the final IR, where that is kept
 */
public record Rewrite(
        Tools tools,
        String label,
        CodeObjectVersion version,
        IrEdits edits,
        SymbolCheck check,
        @Input Path optimized,

        @Input Path exportList,
        @Output Path finished,
        @Output Path symbolsFile,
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
                variant.version(),
                library.edits(),
                SymbolCheck.of(context, library, variant.platform(), library.name() + " (" + target + ")", linked),
                optimize.optimized(),
                exportList,
                folder.resolve(variant.stem() + ".bc"),
                folder.resolve(variant.stem() + ".json"),
                library.edits().keepText() ? Optional.of(folder.resolve(variant.stem() + ".ll")) : Optional.empty());
    }

    public Action action() {
        return Action.of("rewrite " + label, this);
    }

    @Override
    public void run(Job job) throws IOException {
        Path module = optimized;
        if (version.number().isPresent()) {
            module = withVersion(job, module, version.number().getAsInt());
        }

        if (edits.changeNothing()) {
            job.copy(module, finished);
        } else {
            edit(job, module, check.where());
        }
        // After an edit, what is checked and kept is what LLVM reads back from the finished file.
        Path result = job.output(finished);

        Json.write(job.output(symbolsFile), check.run(job, SymbolTable.read(result), Files.readAllLines(exportList)));
        if (text.isPresent()) {
            // Disassembling restored the intrinsics' attributes, so strip them from the text again.
            Rewriter.strip(
                    tools.disassemble(job, result, "finished.ll"),
                    job.output(text.get()),
                    edits.attributes(),
                    List.of());
        }
    }

    /** Adds the code object version flag by linking, which takes half the time of editing the module as text. */
    private Path withVersion(Job job, Path module, int number) throws IOException {
        Path flag = Files.writeString(job.scratch("version.ll"), ModuleFlag.versionModule(tools.versionFlag(), number));
        Path marked = job.scratch("marked.bc");
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .input(module)
                .input(flag)
                .args("-o")
                .output(marked));
        return marked;
    }

    private void edit(Job job, Path module, String where) throws IOException {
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
        job.run(assembler(outcome).input(after).args("-o").output(finished));
        Files.delete(after);
    }

    /**
     * The command that assembles the edited text. LLVM restores an intrinsic's attributes on reading, so if any were
     * stripped, an opt pass must remove them again before writing.
     */
    private Command assembler(Rewriter.Outcome outcome) {
        if (outcome.intrinsicAttributes().isEmpty()) {
            return tools.command(Tool.LLVM_AS);
        }
        List<String> removals = new ArrayList<>();
        outcome.intrinsicAttributes()
                .forEach((intrinsic, names) ->
                        names.forEach(name -> removals.add("-force-remove-attribute=" + intrinsic + ":" + name)));
        return tools.command(Tool.OPT).args("-passes=forceattrs").args(removals);
    }
}
