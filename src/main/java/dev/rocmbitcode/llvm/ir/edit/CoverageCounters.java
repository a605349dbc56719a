package dev.rocmbitcode.llvm.ir.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/**
 * Mends the counters that clang puts into device code for coverage. Each names its function by a pointer to a string, whose address space makes the IR
 * invalid in LLVM 15 and 19. In LLVM 22, two units may both define that string.
 */
public final class CoverageCounters {
    /** The start of the name of each such string. */
    public static final String NAME = "__profn_";

    private static final String INCREMENT = "  call void @llvm.instrprof.increment";

    private CoverageCounters() {}

    /** In the copy, a counter has no pointer, and its second operand is its function's {@link #key}. */
    public static void mend(Path text, Path mended) throws IOException {
        try (ModuleText module = ModuleText.open(text);
                BufferedReader in = Files.newBufferedReader(text, ISO_8859_1);
                Writer out = Files.newBufferedWriter(mended, ISO_8859_1)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                out.write(mended(module, line).stripTrailing() + "\n");
            }
        }
    }

    private static String mended(ModuleText module, String line) {
        if (line.startsWith(INCREMENT)) {
            Instruction.Call call =
                    (Instruction.Call) module.instructions(line).get(0).operation();
            List<Operand> operands = call.arguments();
            Global string = module.get(operands.get(0).value().globals().get(0));
            long key = key(
                    hash(Names.bytes(module.initializer(string).value().text())),
                    Long.parseLong(operands.get(1).value().text()));
            return operands.stream()
                    .skip(2)
                    .map(operand -> operand.text().text())
                    .collect(joining(", ", "  call void " + call.callee() + "(ptr null, i64 " + key + ", ", ")"));
        }
        Global global =
                line.startsWith("@") ? module.get(new Fragment(line).globals().get(0)) : null;
        if (global != null && global.name().startsWith(NAME)) {
            return global.spelling() + " = private addrspace(1) constant " + module.value(global);
        }
        return global != null && global.name().equals("__llvm_coverage_names") ? "" : line;
    }

    /** Tells a function's counters from all others, by the hashes of its name and of its structure. */
    public static long key(long name, long structure) {
        return name ^ structure;
    }

    /** LLVM knows a function by the start of its name's MD5. */
    public static long hash(byte[] name) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("MD5").digest(name))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
