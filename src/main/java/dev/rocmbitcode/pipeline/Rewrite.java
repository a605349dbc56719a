package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.ModuleFlag;
import dev.rocmbitcode.ir.Replacement;
import dev.rocmbitcode.ir.Rewriter;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Scrub;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Takes an optimized module through text IR to its final form, and checks that. Aliases share the result.
 *
 * @param variant the first of the variants that have its platform and version
 */
record Rewrite(Context context, Library library, Variant variant) {

    Path finished() {
        return file(".bc");
    }

    /** The {@link Contents}, as JSON. */
    Path contents() {
        return file(".json");
    }

    private Path file(String extension) {
        return context.layout().object(library, variant.platform(), "final/" + variant.stem() + extension);
    }

    Action action(Path optimized, Path exports, Path linked) {
        Scrub scrub = library.scrub();
        String label = variant.target() + (variant.version().number().isPresent() ? " v" + variant.version() : "");
        Check check = new Check(context, library, library.name() + " (" + label + ")", linked);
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
                .does(job -> run(job, optimized, exports, check));
        return scrub.keepText() ? action.writes(file(".ll")) : action;
    }

    private void run(Job job, Path optimized, Path exports, Check check) throws IOException {
        Path before = context.disassemble(job, optimized, "optimized.ll");
        Path rewritten = job.scratch("rewritten.ll");
        List<Replacement> unmatched = Rewriter.rewrite(before, rewritten, rules());
        if (!unmatched.isEmpty()) {
            throw new BuildException(
                    "The replacement '" + unmatched.get(0).pattern() + "' matches no line of " + check.where()
                            + ". Compare it with the IR in " + before + ", or mark it <optional>true</optional>.");
        }
        Files.delete(before);
        job.run(context.command(Tool.LLVM_AS).input(rewritten).args("-o").output(finished()));
        Files.delete(rewritten);

        // What is checked, and kept, is what LLVM reads back from the finished file.
        Path after = context.disassemble(job, job.output(finished()), "finished.ll");
        Json.write(job.output(contents()), check.run(job, IrModule.read(after), Files.readAllLines(exports)));
        if (library.scrub().keepText()) {
            Rewriter.rewrite(after, job.output(file(".ll")), Rewriter.Rules.NONE);
        }
    }

    private Rewriter.Rules rules() {
        Scrub scrub = library.scrub();
        Set<String> flags = new HashSet<>(scrub.moduleFlags());
        if (variant.version() == CodeObjectVersion.NONE) {
            flags.addAll(ModuleFlag.CODE_OBJECT_VERSION);
        }
        return new Rewriter.Rules(
                Set.copyOf(scrub.attributes()),
                flags,
                Set.copyOf(scrub.metadata()),
                variant.version().number(),
                scrub.substitutions().stream()
                        .map(rule -> new Replacement(Pattern.compile(rule.pattern()), rule.with(), rule.optional()))
                        .toList());
    }
}
