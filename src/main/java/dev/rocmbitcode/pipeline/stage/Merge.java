package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.ModuleEdits;
import dev.rocmbitcode.llvm.ir.edit.Pruning;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.DeviceLibraries;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import dev.rocmbitcode.pipeline.symbols.Exports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Links into a library what it needs of its dependencies. Each dependency is linked as its part, which holds none of
 * its own dependencies. So a library that is reached by two routes is linked once, and has one copy of its variables.
 */
public record Merge(
        Tools tools,
        Subject subject,
        @Input Path own,
        @Input Path exportList,
        boolean reveals,
        @Input List<Path> parts,
        DeviceLibraries deviceLibraries,
        @Output Path merged)
        implements Task {

    public static Merge of(Context context, Library library, Platform platform, Internalize own, List<Path> parts) {
        return new Merge(
                context.tools(),
                own.subject(),
                own.text(),
                own.exportList(),
                own.reveals(),
                parts,
                // A file for all GPUs leaves the control constants to the library that links it.
                DeviceLibraries.of(
                        context,
                        library,
                        platform,
                        !platform.target().isAny()
                                && context.dependencies().linked().matches(platform).stream()
                                        .anyMatch(UpstreamBundles.Match::isForAnyGpu)),
                context.layout().object(library, platform, "merged.ll"));
    }

    public Action action() {
        return Action.of(subject.action("merge"), this);
    }

    @Override
    public void run(Job job) throws IOException {
        Path text = job.scratch("linked.ll");
        try {
            job.run(tools.command(Tool.LLVM_LINK)
                    .args("-S")
                    .input(own)
                    .inputs(parts)
                    .args("-o")
                    .output(text));
        } catch (ToolFailure failure) {
            throw failure.output().contains("amdgpu_printf_kind")
                    ? failure.withHint(
                            "Give " + subject.library() + " and its dependencies the same -mprintf-kind. One"
                                    + " that does not print suits both kinds, once it has been built with this plugin's version.")
                    : failure;
        }
        if (!deviceLibraries.files().isEmpty()) {
            Path whole = job.scratch("whole.bc");
            tools.assemble(job, text, whole);
            deviceLibraries.complete(job, whole);
            text = tools.disassemble(job, whole, "whole.ll");
        }
        try (ModuleText module = ModuleText.open(text)) {
            prune(module).write(job.output(merged));
        }
    }

    private Pruning prune(ModuleText module) throws IOException {
        Set<String> exports = new HashSet<>(Files.readAllLines(exportList));
        Exports rules = new Exports(module, subject.library());
        Set<String> visible = rules.sharedVariables();
        visible.addAll(exports);
        // A dependency's weak definition that nothing here has overridden stays visible for the consumer to override,
        // if the exports need it.
        Set<String> defaults = new HashSet<>();
        for (Path part : parts) {
            SymbolTable.read(part).values().stream()
                    .filter(Symbol::isWeak)
                    .forEach(symbol -> defaults.add(symbol.name()));
        }
        defaults.retainAll(rules.overridable());
        // Reapply default visibility, since a caller's hidden declaration makes an export hidden. Also delete clang's
        // marker variables, which a part from an earlier release of the plugin may have.
        ModuleEdits edits = new ModuleEdits(exports, reveals, Set.of(), Set.of(), rules.markers());
        Pruning pruning = new Pruning(module, edits, visible);
        defaults.retainAll(pruning.left().keySet());
        return visible.addAll(defaults) ? new Pruning(module, edits, visible) : pruning;
    }
}
