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

    /** Names the file to which the runtime adds a line for each finding. */
    public static final String FINDINGS_FILE = "ROCM_CPU_FINDINGS_FILE";

    // In place of a check's name, these mark the finding with which the runtime ends a program.
    public static final String FAILURE = "failure";
    public static final String UNSUPPORTED = "unsupported";

    /** Names the file to which the runtime adds the counts for coverage. */
    public static final String COUNTS_FILE = "ROCM_CPU_COUNTS_FILE";

    /** Names llvm-symbolizer. If it is not set, the runtime looks on PATH. */
    public static final String SYMBOLIZER = "ROCM_CPU_SYMBOLIZER";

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
    static final int AWAITS = 4;
    static final int POLLS = AWAITS | NOTED;

    // For races. A fence has these too. An uncached access is a volatile one to data, and not to a flag.
    static final int ATOMIC = 1 << 3;
    static final int UNCACHED = 1 << 4;
    static final int ACQUIRES = 1 << 5;
    static final int RELEASES = 1 << 6;
    static final int BLOCK_SCOPE = 1 << 7;
    static final int DEVICE_SCOPE = 2 << 7;
    static final int SYSTEM_SCOPE = 3 << 7;

    // What is in the value's slot: the bytes that it stores, the byte that it fills with, or the address that it
    // copies.
    static final int STORES = 1 << 9;
    static final int FILLS = 1 << 10;
    static final int COPIES = 1 << 11;

    // For unset values: the shadow's slot is in use; it writes what it computes from the old value; it is no mere copy.
    static final int SHADOWED = 1 << 12;
    static final int COMBINES = 1 << 13;
    static final int RESULT = 1 << 14;

    // It is meant for the lane's stack; the array's slot has the start and the size of the variable.
    static final int OWN = 1 << 15;
    static final int IN_KNOWN_ARRAY = 1 << 16;

    // The value's slot has the bits that it sets whatever they were.
    static final int FORCES = 1 << 17;

    // Through the slots, a call hands over the shadows of its arguments, and gets that of its result in the first.
    static final int SLOT_COUNT = 32;
    static final int SLOT_SIZE = 256;
    static final int SHADOW_SLOT = 0;
    static final int VALUE_SLOT = 1;
    static final int ARRAY_SLOT = 2;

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

    /** The unused bytes after an array on the stack. */
    static final int ARRAY_GAP = 64;

    /** The byte that stands for a value which nothing has set. */
    static final int GARBAGE = 0x7a;

    static final int MOST_THREADS = 1024;

    // The structures of the same names in module.h, and their sizes.
    static final String SYMBOL = "{ ptr, ptr, i64, i64, ptr, i32, i32 }";
    static final String MODULE = "{ ptr, ptr, ptr, i32, i32, i32, i32, i32 }";
    static final String INTRINSIC = "{ ptr, ptr, ptr, ptr, ptr }";
    static final String WINDOW = "{ i64, i64, ptr }";
    static final String RUNNING = "{ ptr, ptr, ptr, [10 x i32], [" + SLOT_COUNT + " x [" + SLOT_SIZE + " x i8]] }";
    static final int SYMBOL_SIZE = 48;
    static final int MODULE_SIZE = 48;
    static final int INTRINSIC_SIZE = 40;
    static final int WINDOW_SIZE = 24;
    static final int RUNNING_SIZE = 64 + SLOT_COUNT * SLOT_SIZE;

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
