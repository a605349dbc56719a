package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.util.regex.Pattern;

/**
 * A preprocessor definition.
 *
 * @param name the macro, with its parameters if it has any
 */
public record Define(String name, String value) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_$][\\w$]*(\\([\\w\\s,.]*\\))?");

    public Define {
        if (!NAME.matcher(name).matches() || value.contains("\n") || value.contains("\r")) {
            throw new BuildException("'" + name + "=" + value + "' is not a define. Write one NAME or NAME=value, on"
                    + " one line, in each <define>.");
        }
    }

    /** Reads {@code NAME}, which is 1 as for any compiler, or {@code NAME=value}, with or without {@code -D}. */
    public static Define parse(String text) {
        String bare = text.startsWith("-D") ? text.substring(2) : text;
        int equals = bare.indexOf('=');
        return equals < 0
                ? new Define(bare.strip(), "1")
                : new Define(
                        bare.substring(0, equals).strip(),
                        bare.substring(equals + 1).strip());
    }

    @Override
    public String toString() {
        return name + "=" + value;
    }
}
