package dev.rocmbitcode.symbols;

import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.ModuleEdits;
import dev.rocmbitcode.ir.SymbolTable;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Cuts a linked module down to the chosen symbols and what they need, its module flags included.
 *
 * @param text the module
 * @param target one of the job's outputs
 */
public record Prune(Tools tools, Job job, Path text, IrModule module, Path target) {

    /**
     * Prunes the module and returns the symbols that are left.
     *
     * @param ifNeeded symbols that also stay visible, but only if the {@code visible} ones need them
     */
    public Map<String, SymbolTable.Entry> keeping(Collection<String> visible, Set<String> ifNeeded, ModuleEdits edits)
            throws IOException {
        SortedSet<String> names = new TreeSet<>(visible);
        Set<String> flags = module.unusedFlagNodes(module.symbols().keySet());
        Map<String, SymbolTable.Entry> left = run(names, edits.andWithoutFlags(flags));

        // Which symbols and flags are needed is known only after pruning, so occasionally a second run is required.
        boolean more = names.addAll(ifNeeded.stream().filter(left::containsKey).toList());
        Set<String> moreFlags = module.unusedFlagNodes(left.keySet());
        return more || !moreFlags.equals(flags) ? run(names, edits.andWithoutFlags(moreFlags)) : left;
    }

    private Map<String, SymbolTable.Entry> run(Collection<String> names, ModuleEdits edits) throws IOException {
        Path pinned = job.scratch("pinned.ll");
        edits.apply(text, pinned);
        keepOnly(tools, job, names, pinned, target);
        return SymbolTable.read(job.output(target));
    }

    /** Makes all but the named symbols internal, and removes what is then unused. */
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
