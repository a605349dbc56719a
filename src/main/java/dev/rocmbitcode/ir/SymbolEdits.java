package dev.rocmbitcode.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Changes to a module's symbols.
 *
 * @param exported get default visibility and a linkage that opt cannot discard
 * @param released leave the lists of used symbols
 * @param deleted variables that go altogether; only those lists may refer to them
 */
public record SymbolEdits(Set<String> exported, Set<String> released, Set<String> deleted) {

    public void apply(Path source, Path target) throws IOException {
        Set<String> unlisted = new HashSet<>(released);
        unlisted.addAll(deleted);
        Lines.edit(source, target, false, line -> {
            SymbolLine symbol = line.startsWith("declare ") ? null : SymbolLine.parse(line);
            if (symbol == null) {
                return line;
            }
            if (UsedList.isOne(symbol.name())) {
                return UsedList.without(line, unlisted);
            }
            if (deleted.contains(symbol.name())) {
                return null;
            }
            return exported.contains(symbol.name()) && !symbol.external() ? symbol.exported() : line;
        });
    }
}
