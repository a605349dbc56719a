package dev.rocmbitcode.model.library;

import java.util.Optional;

/**
 * How the exports are marked in a finished file. What is empty stays as the compiler made it.
 *
 * @param linkage LLVM's word, such as {@code linkonce_odr}
 * @param visibility LLVM's word, such as {@code protected}
 */
public record ExportForm(Optional<String> linkage, Optional<String> visibility) {
    public boolean changesNothing() {
        return linkage.isEmpty() && visibility.isEmpty();
    }
}
