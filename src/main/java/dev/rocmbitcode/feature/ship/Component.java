package dev.rocmbitcode.feature.ship;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A part of an install tree that can be staged or attached by itself. */
public enum Component {
    /** The bitcode, its offload archives and code objects, and the host libraries. */
    LIB,
    /** The public headers and the CMake package. */
    DEV,
    /** The kept text IR. */
    DBG,
    /** What is in src/main/doc. */
    DOC,
    /** What is in src/main/run. */
    RUN,
    /** The Triton bindings. */
    PYTHON,
    /** The code objects of the tests. */
    TEST;

    public static Component parse(String text) {
        List<String> names = Stream.of(values()).map(Component::toString).toList();
        if (!names.contains(text.toLowerCase(Locale.ROOT))) {
            throw new BuildException("'" + text + "' is not a component. Use " + String.join(", ", names) + "."
                    + Spelling.hint(text, names));
        }
        return valueOf(text.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
