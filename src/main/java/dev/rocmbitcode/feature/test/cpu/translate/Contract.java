package dev.rocmbitcode.feature.test.cpu.translate;

import java.lang.reflect.Field;
import java.util.Locale;

/**
 * All that the plugin and the runtime must agree on, apart from the functions in {@link HostModule}'s preamble. The runtime
 * gets it as {@link #header}, and checks its own structures against the sizes.
 */
public final class Contract {
    /** Names the file to which the runtime writes what it does not model, when it ends a program for that. */
    public static final String UNSUPPORTED_FILE = "ROCM_CPU_UNSUPPORTED_FILE";

    /** The status with which the runtime then ends the program. */
    public static final int UNSUPPORTED_STATUS = 77;

    /** Names the file that the runtime creates when it first runs a kernel. */
    public static final String LAUNCHED_FILE = "ROCM_CPU_LAUNCHED_FILE";

    /** If this is set, the waves of a block take their turns from the last to the first. */
    public static final String REVERSE_WAVES = "ROCM_CPU_REVERSE_WAVES";

    // The flags of an access. An atomic or volatile access polls, and constant memory is unchanging.
    static final int WRITES = 1;
    static final int POLLS = 2;
    static final int UNCHANGING = 4;

    // The kinds of symbol.
    static final int KERNEL_SYMBOL = 0;
    static final int VARIABLE_SYMBOL = 1;
    static final int SHARED_SYMBOL = 2;

    // The unused bytes after a variable, and after a shared variable, so that an overrun does not reach the
    // next.
    static final int SMALL_GAP = 256;
    static final int LARGE_GAP = 64 << 10;

    static final int MOST_THREADS = 1024;

    // The structures of the same names in module.h, and their sizes.
    static final String SYMBOL = "{ ptr, ptr, i64, i64 }";
    static final String MODULE = "{ ptr, ptr, ptr, i32, i32, i32, i32 }";
    static final String INTRINSIC = "{ ptr, i64, i64, ptr, ptr }";
    static final int SYMBOL_SIZE = 32;
    static final int MODULE_SIZE = 40;
    static final int INTRINSIC_SIZE = 40;

    private Contract() {}

    /** The text of {@code contract.h}, which has each constant in lower case. */
    public static String header() {
        StringBuilder text = new StringBuilder("#pragma once\nnamespace rocm_cpu::contract {\n");
        for (Field field : Contract.class.getDeclaredFields()) {
            try {
                Object value = field.get(null);
                text.append("inline constexpr auto " + field.getName().toLowerCase(Locale.ROOT) + " = "
                        + (value instanceof String ? "\"" + value + '"' : value + "u") + ";\n");
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
        return text + "}\n";
    }
}
