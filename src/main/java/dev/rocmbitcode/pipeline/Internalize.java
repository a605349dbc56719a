package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.ModuleEdits;
import dev.rocmbitcode.ir.SymbolTable;
import dev.rocmbitcode.library.Api;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Resolves the exports of a linked module, pins them, and drops all that they do not need. */
record Internalize(Context context, Library library, Platform platform) {

    /** The library's part: its own code, without its dependencies. */
    Path module() {
        return context.layout().object(library, platform, "internalized.bc");
    }

    /** One name a line. */
    Path exports() {
        return context.layout().object(library, platform, "exports.txt");
    }

    Action action(Path linked, List<Path> units, List<ReadExportHeader> headers) {
        List<Path> parts = UpstreamSymbols.dependencies(context).parts(platform);
        return Action.named("internalize " + library.name() + " " + platform)
                .reads(linked)
                .reads(headers.stream().map(ReadExportHeader::list).toList())
                .reads(parts)
                .reads(parts.isEmpty() ? List.of() : units)
                .writes(module())
                .writes(exports())
                .dependsOn(library.api().exports())
                .dependsOn(headers.isEmpty() ? List.of() : library.api().imports())
                .dependsOn(UpstreamSymbols.dependencies(context).upstreams().stream()
                        .map(upstream -> upstream.bundle().key() + " " + upstream.scope())
                        .toList())
                .dependsOn(offered())
                .dependsOn(wanted())
                .does(job -> run(job, linked, units, headers));
    }

    private List<String> offered() {
        return context.dependencies().linked().all(platform, Manifest.Bitcode::exports);
    }

    private List<String> wanted() {
        return context.dependencies().linked().all(platform, Manifest.Bitcode::imports);
    }

    private String where() {
        return library.name() + " (" + platform + ")";
    }

    private void run(Job job, Path linked, List<Path> units, List<ReadExportHeader> headers) throws IOException {
        Path text = context.disassemble(job, linked, "linked.ll");
        IrModule module = IrModule.read(text);
        Exports rules = new Exports(module, where());
        SortedSet<String> exports = resolve(job, rules, module, headers, offered());
        Files.write(job.output(exports()), exports);

        UpstreamSymbols parts = new UpstreamSymbols(context, library, platform);
        SortedSet<String> visible = rules.sharedVariables();
        visible.addAll(exports);
        // Of a weak and a strong definition, the link with the dependencies takes the strong one, whoever has it.
        visible.addAll(parts.definitions(SymbolTable.Entry::isWeak));
        Set<String> theirs = parts.definitions(SymbolTable.Entry::isVisible);
        visible.addAll(rules.overridable().stream().filter(theirs::contains).toList());
        SortedSet<String> fixed = rules.overridable();
        fixed.removeAll(visible);
        // A dependency may call back into this library.
        visible.addAll(wanted());

        // The version flag goes too, so that one module serves each version. Rewrite puts it back where it is wanted.
        ModuleEdits edits = new ModuleEdits(
                exports, rules.released(), rules.builtIns(), rules.markers(), module.versionFlagNodes());
        Map<String, SymbolTable.Entry> left =
                new Prune(context, job, text, module, module()).keeping(visible, Set.of(), edits);
        parts.requireAgreement(job, left, units);
        warnOfFixed(job, fixed.stream().filter(left::containsKey).toList());
    }

    private void warnOfFixed(Job job, List<String> names) throws IOException {
        if (!names.isEmpty()) {
            Demangler demangler = new Demangler(context, job, names);
            job.warn(where() + " uses weak definitions that it does not export, so no consumer can override them: "
                    + String.join(
                            ", ", names.stream().limit(20).map(demangler::apply).toList())
                    + (names.size() > 20 ? " and others" : "")
                    + ". Add them to <exports>, or make them inline instead of weak.");
        }
    }

    private SortedSet<String> resolve(
            Job job, Exports rules, IrModule module, List<ReadExportHeader> headers, List<String> offered)
            throws IOException {
        Api api = library.api();
        if (api.exports().isEmpty() && headers.isEmpty()) {
            // A library with no code of its own is there to gather its dependencies.
            return module.symbols().isEmpty() && !offered.isEmpty() ? new TreeSet<>(offered) : rules.byDefault();
        }
        Map<Path, List<String>> declared = new LinkedHashMap<>();
        List<String> names = new ArrayList<>(module.symbols().keySet());
        names.addAll(offered);
        for (ReadExportHeader header : headers) {
            List<String> lines = Files.readAllLines(header.list());
            declared.put(header.header(), lines);
            names.addAll(lines);
        }
        Demangler demangler = new Demangler(context, job, names);
        SortedSet<String> exports = rules.matching(api.exports(), offered, demangler);
        declared.forEach((header, all) -> {
            Set<String> imported = new SymbolIndex(all, demangler).matchingAny(api.imports());
            exports.addAll(rules.declared(
                    context.roots().name(header),
                    all.stream().filter(name -> !imported.contains(name)).toList(),
                    offered,
                    demangler));
        });
        return exports;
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
