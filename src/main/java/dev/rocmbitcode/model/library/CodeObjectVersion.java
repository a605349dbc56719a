package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import java.util.List;
import java.util.OptionalInt;

/** The version of the HSA code object ABI that a library is marked with. */
public enum CodeObjectVersion {
    V4("4"),
    V5("5"),
    V6("6"),
    /** No version flag: the library can be linked into kernels of version 5 and later. */
    NONE("none");

    private final String text;

    CodeObjectVersion(String text) {
        this.text = text;
    }

    public static CodeObjectVersion parse(String text) {
        for (CodeObjectVersion version : values()) {
            if (version.text.equalsIgnoreCase(text) || version.name().equalsIgnoreCase(text)) {
                return version;
            }
        }
        throw new BuildException("'" + text + "' is not a code object version. Use 4, 5, 6 or none."
                + Spelling.hint(text, text.length() > 2 ? List.of("none") : List.of()));
    }

    public OptionalInt number() {
        return this == NONE ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text));
    }

    /** Whether a library with this version may be linked into code with the other version. */
    public boolean serves(CodeObjectVersion other) {
        return this == other || (this == NONE && other != V4);
    }

    @Override
    public String toString() {
        return text;
    }
}
