package dev.rocmbitcode.llvm.ir.bitcode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.bitcode.Bitstream.Block;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the symbols of a bitcode file, and skips its code. A stock ROCm's tools would need one process per file, which
 * is slow for a library of a thousand sources. The constants come from LLVM's LLVMBitCodes.h.
 */
public final class SymbolTable {
    private static final long MAGIC = 0xDEC04342L;
    private static final int MODULE_BLOCK = 8;
    private static final int STRING_TABLE_BLOCK = 23;
    private static final int VARIABLE = 7;
    private static final int FUNCTION = 8;
    private static final int ALIAS = 14;
    private static final int IFUNC = 15;

    private final TypeTable types = new TypeTable();

    /** The code and the values of each symbol's record. They are kept until the names, which come last in the file. */
    private final List<Map.Entry<Integer, long[]>> rows = new ArrayList<>();

    private final List<byte[]> stringTables = new ArrayList<>();

    private SymbolTable() {}

    /** The symbols that have names, by name. */
    public static Map<String, Symbol> read(Path bitcode) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(bitcode))) {
            Bitstream stream = new Bitstream(in);
            if (stream.fixed(32) != MAGIC) {
                throw new IOException("it is not bitcode");
            }
            return new SymbolTable().read(stream);
        } catch (IOException | IndexOutOfBoundsException | ArithmeticException | ClassCastException e) {
            throw new IOException(bitcode + " has no symbol table that can be read: " + e.getMessage(), e);
        }
    }

    private Map<String, Symbol> read(Bitstream stream) throws IOException {
        while (stringTables.isEmpty()) {
            stream.outermost(new Blocks());
        }
        Map<String, Symbol> entries = new LinkedHashMap<>();
        for (Map.Entry<Integer, long[]> row : rows) {
            long[] values = row.getValue();
            String name = new String(stringTables.get(0), (int) values[0], (int) values[1], UTF_8);
            if (!name.isEmpty()) {
                entries.put(name, symbol(name, row.getKey(), values));
            }
        }
        return entries;
    }

    /** Reads both the top level and the module block. One reader serves, as their block and record IDs do not clash. */
    private final class Blocks implements Block {
        @Override
        public void record(int code, long[] values, byte[] blob) {
            if (code == VARIABLE || code == FUNCTION || code == ALIAS || code == IFUNC) {
                rows.add(Map.entry(code, values));
            }
        }

        @Override
        public @Nullable Block inner(int id) {
            return switch (id) {
                case MODULE_BLOCK -> this;
                case STRING_TABLE_BLOCK -> (code, values, blob) -> stringTables.add(blob);
                default -> types.reader(id);
            };
        }
    }

    /** Each record starts with the name's offset and length, and the type; the sixth value is the linkage. */
    private Symbol symbol(String name, int code, long[] values) {
        Linkage linkage = linkage(values[5]);
        Type type = types.get(values[2]);
        if (code == FUNCTION) {
            return new Symbol.Start(name, linkage, values[9] != 0, values[4] == 0)
                    .function(types.shape((Type.Function) type, (int) values[6], (int) values[3]), values[6] != 0);
        }
        if (code != VARIABLE) {
            return new Symbol.Start(name, linkage, values[6] != 0, true)
                    .alias(code == ALIAS ? Symbol.Kind.ALIAS : Symbol.Kind.IFUNC, type, (int) values[3]);
        }
        // A variable's record ends early if the rest has default values.
        long[] all = Arrays.copyOf(values, 12);
        return new Symbol.Start(name, linkage, all[8] != 0, all[4] != 0)
                .variable(type, (int) all[3] >> 2, (all[3] & 1) != 0, all[11] != 0, 1L << all[6] >> 1);
    }

    private static Linkage linkage(long code) {
        return switch ((int) code) {
            case 2 -> Linkage.APPENDING;
            case 3 -> Linkage.INTERNAL;
            case 7 -> Linkage.EXTERN_WEAK;
            case 8 -> Linkage.COMMON;
            case 9 -> Linkage.PRIVATE;
            case 12 -> Linkage.AVAILABLE_EXTERNALLY;
            case 16 -> Linkage.WEAK;
            case 17 -> Linkage.WEAK_ODR;
            case 18 -> Linkage.LINKONCE;
            case 19 -> Linkage.LINKONCE_ODR;
            default -> Linkage.EXTERNAL;
        };
    }
}
