package dev.rocmbitcode.llvm.ir.edit;

import java.util.Set;

/**
 * Changes that prepare a module for optimization.
 *
 * @param exported symbols to give a linkage that opt cannot discard
 * @param reveals whether those get default visibility too
 * @param released symbols to remove from {@code llvm.used} and {@code llvm.compiler.used}
 * @param hiddenFromHost variables to lose {@code externally_initialized}, which would keep them visible
 * @param deleted variables to delete; only those two lists may refer to them
 */
public record ModuleEdits(
        Set<String> exported, boolean reveals, Set<String> released, Set<String> hiddenFromHost, Set<String> deleted) {
    public static final ModuleEdits NONE = new ModuleEdits(Set.of(), false, Set.of(), Set.of(), Set.of());
}
