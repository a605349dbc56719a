package dev.rocmbitcode.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Changes that prepare a module for optimization.
 *
 * @param exported symbols to give default visibility and a linkage that opt cannot discard
 * @param released symbols to remove from {@code llvm.used} and {@code llvm.compiler.used}
 * @param hiddenFromHost variables to lose {@code externally_initialized}, which stops opt from internalizing them
 * @param deleted variables to delete; only those two lists may refer to them
 * @param flagNodes the nodes of the module flags to remove
 */
public record ModuleEdits(
        Set<String> exported,
        Set<String> released,
        Set<String> hiddenFromHost,
        Set<String> deleted,
        Set<String> flagNodes) {

    public static ModuleEdits exporting(Set<String> names, Set<String> deleted) {
        return new ModuleEdits(names, Set.of(), Set.of(), deleted, Set.of());
    }

    public static ModuleEdits withoutVersionFlag(IrModule module) {
        return new ModuleEdits(Set.of(), Set.of(), Set.of(), Set.of(), module.versionFlagNodes());
    }

    public ModuleEdits andWithoutFlags(Set<String> nodes) {
        Set<String> all = new HashSet<>(flagNodes);
        all.addAll(nodes);
        return new ModuleEdits(exported, released, hiddenFromHost, deleted, all);
    }

    public void apply(Path source, Path target) throws IOException {
        Set<String> unlisted = new HashSet<>(released);
        unlisted.addAll(deleted);
        Lines.edit(source, target, line -> {
            if (line.startsWith("!llvm.module.flags = ")) {
                return NamedMetadata.without(line, flagNodes);
            }
            SymbolLine symbol = line.startsWith("declare ") ? null : SymbolLine.parse(line);
            if (symbol == null) {
                return line;
            }
            if (UsedList.isOne(symbol.name())) {
                return UsedList.without(line, unlisted);
            }
            if (hiddenFromHost.contains(symbol.name())) {
                return line.replaceFirst(" externally_initialized ", " ");
            }
            if (deleted.contains(symbol.name())) {
                return null;
            }
            return exported.contains(symbol.name()) && !symbol.external() ? symbol.exported() : line;
        });
    }
}
