package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import java.math.BigInteger;
import java.util.Arrays;

/** Collects new instructions for one function, and names their results. */
final class Code {
    private final StringBuilder lines = new StringBuilder();
    private final StringBuilder allocations = new StringBuilder();
    private final String prefix;
    private int names;

    Code(String prefix) {
        this.prefix = prefix;
    }

    Code() {
        this("%cpu.");
    }

    /** An operand that points to one of {@link Contract}'s slots. */
    static String slot(int number) {
        return "ptr getelementptr (" + Contract.RUNNING + ", ptr @rocm_cpu_running, i32 0, i32 4, i32 " + number + ")";
    }

    /** Adds a location to each instruction among some lines. A switch has several lines, and a label none of its own. */
    static String located(String lines, String location) {
        return location.isEmpty()
                ? lines
                : lines.lines()
                        .map(line -> line
                                + (line.startsWith(" ") && !line.startsWith("   ") && !line.endsWith("[")
                                        ? location
                                        : "")
                                + "\n")
                        .collect(joining());
    }

    void add(String instruction) {
        lines.append("  ").append(instruction).append('\n');
    }

    /** Adds an instruction whose result, if it has one, has a given name. */
    void add(String result, String instruction) {
        add(result.isEmpty() ? instruction : result + " = " + instruction);
    }

    /** Adds an instruction, and returns its result. */
    String value(String instruction) {
        String name = prefix + names++;
        add(name, instruction);
        return name;
    }

    /** Returns an operand that points to some private memory. */
    String allocate(long size) {
        String name = prefix + names++;
        allocations.append("  " + name + " = alloca [" + size + " x i8], align 16\n");
        return "ptr addrspace(5) " + name;
    }

    /** The lines since the last call. */
    String take() {
        String taken = lines.toString();
        lines.setLength(0);
        return taken;
    }

    /** The lines for the start of the function. */
    String allocations() {
        return allocations.toString();
    }

    /** A constant for a value that nothing has set. It is the same in each run, and is not 0. */
    static String garbage(Type type) {
        Type element = type instanceof Type.Sequence vector && vector.vector() ? vector.element() : type;
        if (!(element instanceof Type.Scalar scalar) || scalar.bits() % 8 != 0) {
            return "zeroinitializer";
        }
        byte[] bytes = new byte[(int) DataLayout.GPU.storeSize(type)];
        Arrays.fill(bytes, (byte) Contract.GARBAGE);
        return "bitcast (i" + 8 * bytes.length + " " + new BigInteger(bytes) + " to " + type + ")";
    }
}
