package dev.rocmbitcode.feature.ship;

import java.util.Locale;

/** A part of an install tree that can be staged or attached by itself. */
public enum Component {
    /** The bitcode, its offload archives, code objects and extra formats, and the host libraries. */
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

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
