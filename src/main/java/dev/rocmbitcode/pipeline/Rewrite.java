package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.ir.ModuleFlag;
import dev.rocmbitcode.ir.Replacement;
import dev.rocmbitcode.ir.Replacer;
import dev.rocmbitcode.ir.Rewriter;
import dev.rocmbitcode.library.IrEdits;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Gives an optimized module its final form, and checks that. Aliases share the result.
 *
 * @param variant the first of the variants that have its platform and version
 */
record Rewrite(Context context, Library library, Variant variant) {

    Path finished() {
        return file(".bc");
    }

    /** The {@link ModuleSymbols}, as JSON. */
    Path contents() {
        return file(".json");
    }

    /** The final IR, where it is kept. */
    Path text() {
        return file(".ll");
    }

    private Path file(String extension) {
        return context.layout().object(library, variant.platform(), "final/" + variant.stem() + extension);
    }

    Action action(Path optimized, Path exports, Path linked) {
        IrEdits scrub = library.scrub();
        String label = variant.target() + (variant.version().number().isPresent() ? " v" + variant.version() : "");
        // What a provided dependency exports, and what a linked one imports, is left to the consumer too.
        UpstreamBundles dependencies = context.dependencies();
        Set<String> inherited = new TreeSet<>(dependencies.linked().all(variant.platform(), Manifest.Bitcode::imports));
        inherited.addAll(dependencies
                .only(scope -> scope == Upstream.Scope.PROVIDED)
                .all(variant.platform(), Manifest.Bitcode::exports));
        SymbolCheck check = new SymbolCheck(context, library, inherited, library.name() + " (" + label + ")", linked);
        Action action = Action.named("rewrite " + library.name() + " " + label)
                .reads(List.of(optimized, exports))
                .writes(finished())
                .writes(contents())
                .dependsOn(List.of(variant.version(), library.options().linkDeviceLibraries()))
                .dependsOn(scrub.attributes())
                .dependsOn(scrub.moduleFlags())
                .dependsOn(scrub.metadata())
                .dependsOn(scrub.substitutions())
                .dependsOn(library.api().imports())
                .dependsOn(inherited)
                .does(job -> run(job, optimized, exports, check));
        return scrub.keepText() ? action.writes(text()) : action;
    }

    private void run(Job job, Path optimized, Path exports, SymbolCheck check) throws IOException {
        Path module = optimized;
        if (variant.version().number().isPresent()) {
            module = withVersion(job, module, variant.version().number().getAsInt());
        }
        Rewriter.Rules rules = rules();
        if (rules.changeNothing()) {
            job.copy(module, finished());
        } else {
            edit(job, module, rules, check.where());
        }
        // What is checked, and kept, is what LLVM reads back from the finished file.
        Path result = job.output(finished());
        Json.write(job.output(contents()), check.run(job, context.outline(job, result), Files.readAllLines(exports)));
        if (library.scrub().keepText()) {
            // Reading has given the intrinsics their attributes back.
            Rewriter.rewrite(
                    context.disassemble(job, result, "finished.ll"),
                    job.output(text()),
                    new Rewriter.Rules(rules.attributes(), Set.of(), Set.of(), List.of()));
        }
    }

    /** Linking a flag in takes half the time of a trip through text. */
    private Path withVersion(Job job, Path module, int version) throws IOException {
        Path flag = Files.writeString(
                job.scratch("version.ll"),
                ModuleFlag.versionModule(context.toolchain().versionFlag(), version));
        Path marked = job.scratch("marked.bc");
        job.run(context.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .input(module)
                .input(flag)
                .args("-o")
                .output(marked));
        return marked;
    }

    private void edit(Job job, Path module, Rewriter.Rules rules, String where) throws IOException {
        Path before = context.disassemble(job, module, "optimized.ll");
        Path after = job.scratch("rewritten.ll");
        Rewriter.Outcome outcome;
        try {
            outcome = Rewriter.rewrite(before, after, rules, job.timeout());
        } catch (Replacer.Runaway e) {
            throw runaway(e, where);
        }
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
        job.run(assembler(outcome).input(after).args("-o").output(finished()));
        Files.delete(after);
    }

    /** Only a pass, which runs between reading and writing, can keep an attribute off an intrinsic. */
    private Command assembler(Rewriter.Outcome outcome) {
        if (outcome.intrinsicAttributes().isEmpty()) {
            return context.command(Tool.LLVM_AS);
        }
        Command opt = context.command(Tool.OPT).args("-passes=forceattrs");
        outcome.intrinsicAttributes()
                .forEach((intrinsic, names) ->
                        names.forEach(name -> opt.args("-force-remove-attribute=" + intrinsic + ":" + name)));
        return opt;
    }

    private static BuildException runaway(Replacer.Runaway cause, String where) {
        String remedy = cause.timedOut()
                ? " did not finish in time on %s. Anchor it with ^, and make repetitions possessive, such as .*+ for .*,"
                        + " so that it does not backtrack; or raise <timeout>."
                : " repeats a group too often for Java's stack on %s. Make that repetition possessive, such as (a|b)*+"
                        + " for (a|b)*, or repeat a character class.";
        return new BuildException(
                "The replacement '" + cause.pattern() + "' for " + where + remedy.formatted(cause.getMessage()), cause);
    }

    private Rewriter.Rules rules() {
        IrEdits scrub = library.scrub();
        return new Rewriter.Rules(
                Set.copyOf(scrub.attributes()),
                Set.copyOf(scrub.moduleFlags()),
                Set.copyOf(scrub.metadata()),
                scrub.substitutions().stream()
                        .map(rule -> new Replacement(Pattern.compile(rule.pattern()), rule.with(), rule.optional()))
                        .toList());
    }
}
