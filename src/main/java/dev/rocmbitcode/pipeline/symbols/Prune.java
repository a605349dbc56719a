package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.IrModule;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleEdits;
import dev.rocmbitcode.llvm.ir.ModuleText;
import dev.rocmbitcode.llvm.ir.Pruning;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a linked module down to the chosen symbols and what they need, its module flags included.
 *
 * @param text the module
 * @param target gets the result, as text
 */
public record Prune(Path text, IrModule module, Path target) {
    /**
     * Prunes the module and returns the linkage of each symbol that is left.
     *
     * @param ifNeeded symbols that also stay visible, but only if the {@code visible} ones need them
     */
    public Map<String, Linkage> keeping(Set<String> visible, Set<String> ifNeeded, ModuleEdits edits)
            throws IOException {
        try (ModuleText whole = ModuleText.open(text)) {
            Pruning pruning = new Pruning(whole, edits, visible);
            Set<String> more = new HashSet<>(ifNeeded);
            more.retainAll(pruning.left().keySet());
            if (!visible.containsAll(more)) {
                more.addAll(visible);
                pruning = new Pruning(whole, edits, more);
            }
            Map<String, Linkage> left = pruning.left();
            pruning.write(module.unusedFlagNodes(left.keySet()), target);
            return left;
        }
    }
    /** Makes all but the named symbols of a bitcode file internal, and removes what is then unused. */
    public static void keepOnly(Tools tools, Job job, Collection<String> names, Path source, Path target)
            throws IOException {
        // opt reads each line of this file as a glob, so escape the wildcard characters.
        Path list = Files.write(
                job.scratch("visible.txt"),
                names.stream()
                        .map(name -> name.replaceAll("[\\\\*?\\[{]", "\\\\$0"))
                        .toList());
        job.run(tools.command(Tool.OPT)
                .args("-passes=internalize,globaldce")
                .path("-internalize-public-api-file=", list)
                .input(source)
                .args("-o")
                .output(target));
    }
}
