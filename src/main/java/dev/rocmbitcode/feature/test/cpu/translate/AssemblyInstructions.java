package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in IR what instructions of inline assembly do, by AMD's instruction set manuals. */
record AssemblyInstructions(Code code, AssemblyOperands operands) {
    /** All that is left of a wait or a cache's flush, as every access is done at once. Such code orders its accesses by hand. */
    static final String PAUSE = "fence acq_rel";

    private static final Type I32 = Type.Scalar.integer(32);
    private static final Pattern PAUSES =
            Pattern.compile("s_wait(cnt|_).*|[sv]_nop|s_(wakeup|setprio|clause|delay_alu)|s_[di]cache_.*"
                    + "|buffer_(wbl2|wbinvl1.*|inv.*|gl[01]_inv)|global_(inv|wb|wbinv)|s_barrier_signal");
    private static final Map<String, Integer> REGISTERS =
            Map.of("HW_ID", 4, "XCC_ID", 20, "HW_ID1", 23, "SHADER_CYCLES", 29);
    private static final Map<String, Integer> DPP = Map.of(
            "row_shl",
            0x100,
            "row_shr",
            0x110,
            "row_ror",
            0x120,
            "row_share",
            0x150,
            "row_newbcast",
            0x150,
            "row_xmask",
            0x160,
            "row_mirror",
            0x140,
            "row_half_mirror",
            0x141);
    private static final Map<String, Integer> FIXED_DPP = Map.of(
            "wave_shl1",
            0x130,
            "wave_rol1",
            0x134,
            "wave_shr1",
            0x138,
            "wave_ror1",
            0x13c,
            "row_bcast15",
            0x142,
            "row_bcast31",
            0x143);

    void add(InlineAssembly.Statement statement) {
        String mnemonic = statement.mnemonic();
        if (PAUSES.matcher(mnemonic).matches()) {
            code.add(PAUSE);
            return;
        }
        switch (mnemonic) {
            case "s_sleep" -> code.add("call void @llvm.amdgcn.s.sleep(i32 1)");
            case "s_barrier" -> code.add("call void @llvm.amdgcn.s.barrier()");
            case "s_barrier_wait" ->
                code.add("call void @llvm.amdgcn.s.barrier.wait(i16 "
                        + String.join("", statement.operands()).replaceAll("[^-\\d]|^$", "0") + ")");
            case "s_trap" -> code.add("call void @llvm.trap()");
            case "s_getreg_b32" ->
                give(statement, I32, "call i32 @llvm.amdgcn.s.getreg(i32 " + register(statement) + ")");
            case "s_sendmsg_rtn_b64" -> {
                if (!statement.text().endsWith("sendmsg(MSG_RTN_GET_REALTIME)")) {
                    throw statement.unknown();
                }
                give(statement, Type.Scalar.integer(64), "call i64 @llvm.amdgcn.s.memrealtime()");
            }
            default -> {
                if (!new AssemblyAccess(code, operands, statement).add()) {
                    compute(statement, AssemblyTable.find(mnemonic).orElseThrow(statement::unknown));
                }
            }
        }
    }

    private void give(InlineAssembly.Statement statement, Type type, String instruction) {
        operands.write(statement, new AssemblyOperands.Value(type, code.value(instruction)));
    }

    /** The number by which LLVM names some bits of a hardware register. */
    private static int register(InlineAssembly.Statement statement) {
        Matcher name = Pattern.compile(".*hwreg\\( ?(?:HW_REG_)?(\\w+)(?:, ?(\\d\\d?), ?(\\d\\d?))? ?\\)")
                .matcher(statement.text());
        if (!name.matches()
                || !(REGISTERS.containsKey(name.group(1)) || name.group(1).matches("\\d\\d?"))) {
            throw statement.unknown();
        }
        int number =
                REGISTERS.containsKey(name.group(1)) ? REGISTERS.get(name.group(1)) : Integer.parseInt(name.group(1));
        return number
                | (name.group(2) == null
                        ? 31 << 11
                        : Integer.parseInt(name.group(2)) << 6 | (Integer.parseInt(name.group(3)) - 1) << 11);
    }

    private void compute(InlineAssembly.Statement statement, AssemblyTable.Row row) {
        if (statement.operands().size() != row.sources() + 1) {
            throw statement.unknown();
        }
        List<String> values =
                new ArrayList<>(List.of(row.readsResult() ? operands.read(statement, 0, row.result()) : ""));
        for (int i = 1; i <= row.sources(); i++) {
            values.add(operands.read(statement, i, row.source()));
        }
        Map<String, String> modifiers = new HashMap<>(statement.modifiers());
        String select = modifiers.remove("src0_sel");
        if (select != null) {
            if (!select.matches("BYTE_[0-3]") || !statement.mnemonic().matches("v_cvt_f32_(fp|bf)8")) {
                throw statement.unknown();
            }
            values.set(1, code.value("lshr i32 " + values.get(1) + ", " + 8 * (select.charAt(5) - '0')));
        }
        if (modifiers.isEmpty()) {
            operands.write(statement, new AssemblyOperands.Value(row.result(), row.apply(code, values)));
            return;
        }
        // With DPP, the first source comes from another lane, and a lane that gets none keeps what its result held.
        String control = dppControl(statement, modifiers);
        Type type = row.source();
        if (row.sources() == 0 || DataLayout.GPU.size(type) != 4) {
            throw statement.unknown();
        }
        String move = "call i32 @llvm.amdgcn.update.dpp.i32(i32 %s, i32 %s, " + control + ")";
        String moved = code.value(move.formatted("0", code.value("bitcast " + type + " " + values.get(1) + " to i32")));
        values.set(1, code.value("bitcast i32 " + moved + " to " + type));
        String keeps = code.value("icmp eq i32 1, " + code.value(move.formatted("1", "2")));
        String old = operands.read(statement, 0, row.result());
        give(
                statement,
                row.result(),
                "select i1 %1$s, %2$s %3$s, %2$s %4$s".formatted(keeps, row.result(), old, row.apply(code, values)));
    }

    /** The last four operands of update.dpp. */
    private static String dppControl(InlineAssembly.Statement statement, Map<String, String> modifiers) {
        try {
            String rest = ", i32 " + Integer.decode(requireNonNullElse(modifiers.remove("row_mask"), "15"))
                    + ", i32 " + Integer.decode(requireNonNullElse(modifiers.remove("bank_mask"), "15"))
                    // The assembler sets the bit for bound_ctrl:0 too.
                    + ", i1 " + (modifiers.remove("bound_ctrl") != null);
            String name = modifiers.size() == 1 ? modifiers.keySet().iterator().next() : "";
            String value = modifiers.getOrDefault(name, "");
            if (name.equals("quad_perm")) {
                return "i32 "
                        + Integer.parseInt(
                                new StringBuilder(value.replaceAll("\\D", ""))
                                        .reverse()
                                        .toString(),
                                4) + rest;
            }
            if (DPP.containsKey(name)) {
                return "i32 " + (DPP.get(name) + (value.isEmpty() ? 0 : Integer.decode(value))) + rest;
            }
            return "i32 " + Optional.ofNullable(FIXED_DPP.get(name + value)).orElseThrow(statement::unknown) + rest;
        } catch (NumberFormatException e) {
            throw statement.unknown();
        }
    }
}
