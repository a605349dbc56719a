package dev.rocmbitcode.model.library;

import java.util.Locale;

/** A form in which a library is written beside its bitcode files. */
public enum ExtraFormat {
    /** The bitcode for all GPUs in one file. */
    OFFLOAD_BUNDLE,
    /** The code objects for all GPUs in one file. */
    FATBIN,
    /** Each file as an array in C. */
    C_SOURCE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
