package dev.rocmbitcode.model.library;

import java.util.List;

/**
 * What is changed in the text IR of a finished library.
 *
 * @param keepText whether the final IR is kept as text
 */
public record IrEdits(
        List<String> attributes,
        List<String> moduleFlags,
        List<String> metadata,
        List<Substitution> substitutions,
        boolean keepText) {

    public boolean changeNothing() {
        return attributes.isEmpty() && moduleFlags.isEmpty() && metadata.isEmpty() && substitutions.isEmpty();
    }
}
