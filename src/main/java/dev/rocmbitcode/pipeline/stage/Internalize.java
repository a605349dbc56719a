package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.edit.Marking;
import dev.rocmbitcode.llvm.ir.edit.ModuleEdits;
import dev.rocmbitcode.llvm.ir.edit.Pruning;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.Unit;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import dev.rocmbitcode.pipeline.context.UpstreamPart;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.Exports;
import dev.rocmbitcode.pipeline.symbols.Neutrality;
import dev.rocmbitcode.pipeline.symbols.SymbolIndex;
import dev.rocmbitcode.pipeline.symbols.UpstreamSymbols;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Resolves the exports of a linked module, keeps them visible, and drops all that they do not need.
 *
 * @param headers what each export header declares
 * @param imports the declarations in those headers that need no definition
 * @param kernels whether every kernel is exported
 * @param reveals whether the exports get default visibility
 * @param replaceable whether a consumer may replace the exports, so that the optimizer must not inline them
 * @param offered what the linked dependencies export
 * @param wanted what the linked dependencies import
 * @param units the linked module's translation units, for comparing with the dependencies
 * @param text receives the library's own code, without its dependencies
 * @param exportList receives the exported names, one per line
 */
public record Internalize(
        Tools tools,
        Subject subject,
        @Input Path linked,
        List<SymbolPattern> patterns,
        List<ReadExportHeader.Declared> headers,
        List<SymbolPattern> imports,
        List<SymbolPattern> excluded,
        boolean kernels,
        boolean reveals,
        boolean replaceable,
        List<String> offered,
        List<String> wanted,
        List<UpstreamPart> upstream,
        List<Unit> units,
        @Output Path text,
        @Output Path exportList)
        implements Task {

    static final String TEXT = "internalized.ll";

    public static Internalize of(
            Context context, Library library, Platform platform, Link link, List<ReadExportHeader.Declared> headers) {
        List<UpstreamPart> upstream = UpstreamPart.all(context, platform);
        UpstreamBundles linked = context.dependencies().linked();
        return new Internalize(
                context.tools(),
                link.subject(),
                link.linked(),
                library.api().exports(),
                headers,
                headers.isEmpty() ? List.of() : library.api().imports(),
                library.api().excluded(),
                library.api().codeObjects(),
                !library.options().invocation(platform).narrowsVisibility(),
                library.api()
                        .form()
                        .linkage()
                        .map(Linkage::parse)
                        .filter(Linkage::isReplaceable)
                        .isPresent(),
                linked.all(platform, Manifest.Bitcode::exports),
                linked.all(platform, Manifest.Bitcode::imports),
                upstream,
                upstream.isEmpty() ? List.of() : link.units(),
                context.layout().object(library, platform, TEXT),
                context.layout().object(library, platform, "exports.txt"));
    }

    public Action action() {
        return Action.of(subject.action("internalize"), this);
    }

    @Override
    public void run(Job job) throws IOException {
        try (ModuleText module = ModuleText.open(linked)) {
            prune(job, module);
        }
    }

    private void prune(Job job, ModuleText module) throws IOException {
        Exports rules = new Exports(module, subject.toString());
        SortedSet<String> exports = resolve(job, rules, module);
        Files.write(job.output(exportList), exports);
        if (subject.platform().target().isAny()) {
            new Neutrality(module).require(tools, job, subject, exports);
        }

        UpstreamSymbols parts = new UpstreamSymbols(tools, subject, upstream);
        SortedSet<String> visible = rules.sharedVariables();
        visible.addAll(exports);
        // Keep a symbol visible if either side defines it weakly, so that the link with the dependencies can pick the
        // strong definition, whichever side has it.
        visible.addAll(parts.definitions(Symbol::isWeak));
        Set<String> theirs = parts.definitions(Symbol::isVisible);
        visible.addAll(rules.overridable().stream().filter(theirs::contains).toList());
        SortedSet<String> fixed = rules.overridable();
        fixed.removeAll(visible);
        // A dependency may call back into this library.
        visible.addAll(wanted);

        Pruning pruning = new Pruning(
                module,
                new ModuleEdits(exports, reveals, rules.released(), rules.builtIns(), rules.markers()),
                visible);
        if (replaceable) {
            pruning.write(job.scratch("pruned.ll"));
            Marking.write(
                    job.scratch("pruned.ll"), exports, Optional.of(Linkage.WEAK), Optional.empty(), job.output(text));
        } else {
            pruning.write(job.output(text));
            job.handOn(text, module);
        }
        Map<String, Linkage> left = pruning.left();
        parts.requireAgreement(job, left, units);
        warnOfFixed(job, fixed.stream().filter(left::containsKey).toList());
    }

    private void warnOfFixed(Job job, List<String> names) throws IOException {
        if (!names.isEmpty()) {
            Demangler demangler = new Demangler(tools, job, names);
            job.warn(subject + " uses weak definitions that it does not export, so no consumer can override them: "
                    + String.join(
                            ", ", names.stream().limit(20).map(demangler::apply).toList())
                    + (names.size() > 20 ? " and others" : "")
                    + ". Add them to <exports>, or make them inline instead of weak.");
        }
    }

    private SortedSet<String> resolve(Job job, Exports rules, ModuleText module) throws IOException {
        Map<String, List<String>> declared = new LinkedHashMap<>();
        Set<String> names = new LinkedHashSet<>(module.symbols().keySet());
        names.addAll(offered);
        for (ReadExportHeader.Declared header : headers) {
            List<String> lines = Files.readAllLines(header.list());
            declared.put(header.header(), lines);
            names.addAll(lines);
        }
        boolean byDefault = patterns.isEmpty() && headers.isEmpty();
        Demangler demangler = new Demangler(tools, job, byDefault && excluded.isEmpty() ? List.of() : names);
        // A library with no code of its own is there to gather its dependencies.
        SortedSet<String> exports = !byDefault
                ? rules.matching(patterns, offered, demangler)
                : module.globals().isEmpty() && !offered.isEmpty() ? new TreeSet<>(offered) : rules.byDefault();
        if (kernels) {
            exports.addAll(rules.kernels());
        }
        declared.forEach((header, all) -> {
            SymbolIndex index = new SymbolIndex(all, demangler);
            Set<String> imported = index.matchingAny(imports);
            List<String> own =
                    all.stream().filter(name -> !imported.contains(name)).toList();
            exports.addAll(rules.declared(header, own, index.matchingAny(excluded), offered, demangler));
        });
        rules.exclude(exports, excluded, demangler).forEach(job::warn);
        return exports;
    }
}
