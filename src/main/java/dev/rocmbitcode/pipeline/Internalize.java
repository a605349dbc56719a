package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.ModuleEdits;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.library.SymbolPattern;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;

/** Resolves the exports of a linked module, pins them, and drops all that they do not need. */
record Internalize(Context context, Library library, Platform platform) {

    Path module() {
        return context.layout().object(library, platform, "internalized.bc");
    }

    /** One name a line. */
    Path exports() {
        return context.layout().object(library, platform, "exports.txt");
    }

    Action action(Path linked) {
        return Action.named("internalize " + library.name() + " " + platform)
                .reads(linked)
                .writes(module())
                .writes(exports())
                .dependsOn(library.api().exports())
                .does(job -> run(job, linked));
    }

    private void run(Job job, Path linked) throws IOException {
        Path text = context.disassemble(job, linked, "linked.ll");
        IrModule module = IrModule.read(text);
        Exports rules = new Exports(module, library.name() + " (" + platform + ")");
        List<SymbolPattern> patterns = library.api().exports();
        SortedSet<String> exports = patterns.isEmpty()
                ? rules.byDefault()
                : rules.matching(
                        patterns, new Demangler(context, job, module.symbols().keySet()));
        Files.write(job.output(exports()), exports);

        Path pinned = job.scratch("pinned.ll");
        // The version flag goes too, so that one module serves each version. Rewrite puts it back where it is wanted.
        Set<String> flag =
                module.versionFlag().map(found -> Set.of(found.node())).orElse(Set.of());
        new ModuleEdits(exports, rules.released(), rules.markers(), flag).apply(text, pinned);
        SortedSet<String> visible = rules.sharedVariables();
        visible.addAll(exports);
        keepOnly(context, job, visible, pinned, module());
    }

    /** Makes all but the named symbols internal, and removes what is then unused. */
    static void keepOnly(Context context, Job job, Collection<String> names, Path source, Path target)
            throws IOException {
        // opt reads each line as a glob.
        Path list = Files.write(
                job.scratch("visible.txt"),
                names.stream()
                        .map(name -> name.replaceAll("[\\\\*?\\[{]", "\\\\$0"))
                        .toList());
        job.run(context.command(Tool.OPT)
                .args("-passes=internalize,globaldce")
                .path("-internalize-public-api-file=", list)
                .input(source)
                .args("-o")
                .output(target));
    }
}
