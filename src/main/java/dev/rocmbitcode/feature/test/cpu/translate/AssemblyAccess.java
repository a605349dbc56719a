package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.Type;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in IR what a load, a store or an atomic operation of inline assembly does. Its cache bits change nothing here. */
record AssemblyAccess(Code code, AssemblyOperands operands, InlineAssembly.Statement statement) {
    private static final Pattern MOVE = Pattern.compile("(global|flat|s|ds)_(load|read|store|write)_(\\w+)");
    private static final Pattern ATOMIC =
            Pattern.compile("(?:(global|flat)_atomic|(ds))_([a-z]+)(?:_rtn)?(?:_(x2|[biuf](?:32|64)))?");
    private static final Set<String> KNOWN =
            Set.of("glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "scope", "th", "offset");
    private static final Map<String, String> OLD_SIZES = Map.of(
            "byte", "b8", "ubyte", "u8", "sbyte", "i8", "short", "b16", "ushort", "u16", "sshort", "i16", "dword",
            "b32", "dwordx2", "b64", "dwordx3", "b96", "dwordx4", "b128");
    private static final Map<String, String> OPERATIONS = Map.of(
            "add", "add", "sub", "sub", "and", "and", "or", "or", "xor", "xor", "swap", "xchg", "smin", "min", "smax",
            "max", "umin", "umin", "umax", "umax");

    /** Tells whether it is such an instruction. */
    boolean add() {
        Matcher move = MOVE.matcher(statement.mnemonic());
        Matcher atomic = ATOMIC.matcher(statement.mnemonic());
        if (move.matches()) {
            move(
                    move.group(1),
                    move.group(2).matches("load|read"),
                    OLD_SIZES.getOrDefault(move.group(3), move.group(3)));
        } else if (atomic.matches() && !atomic.group(3).matches("b?permute|swizzle")) {
            update(
                    atomic.group(1) == null ? "ds" : atomic.group(1),
                    atomic.group(3),
                    atomic.group(4) == null ? "b32" : atomic.group(4));
        } else {
            return false;
        }
        return true;
    }

    private void move(String space, boolean loads, String size) {
        require(size.matches("[bui](8|16|32|64|96|128)") && statement.operands().size() == 2 + extraOperands(space));
        Type.Scalar type = Type.Scalar.integer(Long.parseLong(size.substring(1)));
        boolean addressFirst = !loads && !space.equals("s");
        String pointer = pointer(space, addressFirst ? 0 : 1);
        if (!loads) {
            code.add("store volatile " + type + " " + operands.read(statement, addressFirst ? 1 : 0, type) + ", "
                    + pointer);
            return;
        }
        String loaded = code.value("load volatile " + type + ", " + pointer);
        boolean signed = size.startsWith("i") && type.bits() < 32;
        give(
                signed ? Type.Scalar.integer(32) : type,
                signed ? code.value("sext " + type + " " + loaded + " to i32") : loaded);
    }

    /** The operands are a register for the old value if that is wanted, the address, and the new value. */
    private void update(String space, String name, String suffix) {
        int address = statement.operands().size() - 2 - extraOperands(space);
        require(address == 0 || address == 1);
        int bits = suffix.equals("x2") || suffix.endsWith("64") ? 64 : 32;
        boolean real = suffix.startsWith("f");
        Type type = real ? requireNonNull(Type.FLOATS.get(bits == 32 ? "float" : "double")) : Type.Scalar.integer(bits);
        String pointer = pointer(space, address);
        String value = type + " " + operands.read(statement, address + 1, type);
        String old;
        if (name.equals("cmpswap") && !real) {
            // The value to compare with is in the upper half.
            Type pair = new Type.Sequence(2, type, true);
            String expected = code.value(
                    "extractelement " + pair + " " + operands.read(statement, address + 1, pair) + ", i32 1");
            String outcome = code.value(
                    "cmpxchg " + pointer + ", " + type + " " + expected + ", " + value + " monotonic monotonic");
            old = code.value("extractvalue { " + type + ", i1 } " + outcome + ", 0");
        } else if (name.matches("inc|dec") && !real) {
            old = code.value("call " + type + " @llvm.amdgcn.atomic." + name + "(" + pointer + ", " + value + ")");
        } else {
            String signedness = name.matches("min|max") ? (suffix.startsWith("i") ? "s" : "u") : "";
            require(real ? name.matches("add|min|max") : OPERATIONS.containsKey(signedness + name));
            old = code.value("atomicrmw " + (real ? "f" + name : OPERATIONS.get(signedness + name)) + " " + pointer
                    + ", " + value + " monotonic");
        }
        if (address == 1) {
            give(type, old);
        }
    }

    /** The last operand of a global or a scalar instruction is added to its address. */
    private static int extraOperands(String space) {
        return space.equals("global") || space.equals("s") ? 1 : 0;
    }

    private String pointer(String space, int operand) {
        String offset = statement.modifiers().getOrDefault("offset", "0");
        require(KNOWN.containsAll(statement.modifiers().keySet()));
        int last = statement.operands().size() - 1;
        boolean adds =
                extraOperands(space) > 0 && !statement.operands().get(last).equals("off");
        boolean narrow = space.equals("ds") || (adds && space.equals("global"));
        Type wide = Type.Scalar.integer(64);
        String address = operands.read(statement, operand, narrow ? Type.Scalar.integer(32) : wide);
        if (narrow) {
            address = code.value("zext i32 " + address + " to i64");
        }
        if (adds) {
            address = code.value("add i64 " + address + ", " + operands.read(statement, last, wide));
        }
        InlineAssembly.Statement modifier = statement.withOnly(offset);
        address = code.value("add i64 " + address + ", "
                + code.value("sext i32 " + operands.read(modifier, 0, Type.Scalar.integer(32)) + " to i64"));
        Type type = new Type.Pointer(
                space.equals("ds")
                        ? Type.Pointer.SHARED
                        : space.equals("flat") ? Type.Pointer.GENERIC : Type.Pointer.GLOBAL);
        return type + " " + code.value("inttoptr i64 " + address + " to " + type);
    }

    private void give(Type type, String value) {
        operands.write(statement, new AssemblyOperands.Value(type, value));
    }

    private void require(boolean known) {
        if (!known) {
            throw statement.unknown();
        }
    }
}
