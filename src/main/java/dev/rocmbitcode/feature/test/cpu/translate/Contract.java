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

    /** Names the file to which the runtime adds a line for each hazard. */
    public static final String HAZARDS_FILE = "ROCM_CPU_HAZARDS_FILE";

    /** Lists the checks to make. If it is not set, the runtime makes all. */
    public static final String CHECKS = "ROCM_CPU_CHECKS";

    /** If this is set, it is the number of devices. */
    public static final String DEVICES = "ROCM_CPU_DEVICES";

    public static final int MOST_DEVICES = 64;

    /** If this is set, the waves of a block take their turns from the last to the first. */
    public static final String REVERSE_WAVES = "ROCM_CPU_REVERSE_WAVES";

    // The flags of an access. An atomic or volatile one is noted, and polls too if it gives a value that is used.
    static final int WRITES = 1;
    static final int NOTED = 2;
    static final int POLLS = 4 | NOTED;

    // The numbers of sites are multiples of the step. What is added to one says what a lane waits for there.
    static final int SITE_STEP = 4;
    static final int BARRIER_SITE = 1;
    static final int COLLECTIVE_SITE = 2;

    // The kinds of symbol.
    static final int KERNEL_SYMBOL = 0;
    static final int VARIABLE_SYMBOL = 1;
    static final int SHARED_SYMBOL = 2;

    // The unused bytes after a variable, and after a shared variable, so that an overrun does not reach the next.
    static final int SMALL_GAP = 256;
    static final int LARGE_GAP = 64 << 10;

    /** The byte that stands for a value which nothing has set. */
    static final int GARBAGE = 0x7a;

    static final int MOST_THREADS = 1024;

    // The structures of the same names in module.h, and their sizes.
    static final String SYMBOL = "{ ptr, ptr, i64, i64, ptr, i32, i32 }";
    static final String MODULE = "{ ptr, ptr, ptr, i32, i32, i32, i32 }";
    static final String INTRINSIC = "{ ptr, ptr, ptr, ptr, ptr }";
    static final String WINDOW = "{ i64, i64, ptr }";
    static final String RUNNING = "{ ptr, ptr, ptr, [3 x i32] }";
    static final int SYMBOL_SIZE = 48;
    static final int MODULE_SIZE = 40;
    static final int INTRINSIC_SIZE = 40;
    static final int WINDOW_SIZE = 24;
    static final int RUNNING_SIZE = 40;

    /** Where a lane has the three indices of its thread. */
    static final int THREAD_OFFSET = 20;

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
