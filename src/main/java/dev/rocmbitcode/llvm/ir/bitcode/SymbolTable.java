package dev.rocmbitcode.llvm.ir.bitcode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.bitcode.Bitstream.Block;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

    private final TypeTable types = new TypeTable();

    /** The code and the values of each symbol's record. They are kept until the names, which come last in the file. */
    private final List<Map.Entry<Integer, long[]>> rows = new ArrayList<>();

    private final List<byte[]> stringTables = new ArrayList<>();

    /**
     * One symbol.
     *
     * @param placeholder whether it is declared as clang declares a function with an incomplete parameter type
     * @param hostVariable whether it is a variable that the host can look up
     * @param alignment a variable's, in bytes; else 0
     */
    public record Entry(
            String name,
            Linkage linkage,
            boolean defined,
            Shape shape,
            boolean placeholder,
            boolean hostVariable,
            long alignment) {

        public boolean isKernel() {
            return shape instanceof Shape.Function function && function.isKernel();
        }

        public boolean isWritable() {
            return shape instanceof Shape.Variable variable && !variable.constant();
        }

        /** Whether the host can look it up in a code object. */
        public boolean isForTheHost() {
            return hostVariable || isKernel();
        }

        /** Whether another module can link against it. */
        public boolean isVisible() {
            return defined && !linkage.isLocal() && linkage != Linkage.APPENDING;
        }

        /** Whether a second definition would be an error. */
        public boolean isStrong() {
            return defined && linkage == Linkage.EXTERNAL;
        }

        /** Whether it is a weak definition, which a strong definition elsewhere replaces. */
        public boolean isWeak() {
            return defined && linkage == Linkage.WEAK;
        }
    }

    private SymbolTable() {}

    /** The symbols that have names, by name. */
    public static Map<String, Entry> read(Path bitcode) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(bitcode))) {
            Bitstream stream = new Bitstream(in);
            if (stream.fixed(32) != MAGIC) {
                throw new IOException("it is not bitcode");
            }
            return new SymbolTable().read(stream);
        } catch (IOException | IndexOutOfBoundsException | ArithmeticException e) {
            throw new IOException(bitcode + " has no symbol table that can be read: " + e.getMessage(), e);
        }
    }

    private Map<String, Entry> read(Bitstream stream) throws IOException {
        while (stringTables.isEmpty()) {
            stream.outermost(new Blocks());
        }
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (Map.Entry<Integer, long[]> row : rows) {
            long[] values = row.getValue();
            String name = new String(stringTables.get(0), (int) values[0], (int) values[1], UTF_8);
            if (!name.isEmpty()) {
                entries.put(name, entry(name, row.getKey(), values));
            }
        }
        return entries;
    }

    /** Reads both the top level and the module block. One reader serves, as their block and record IDs do not clash. */
    private final class Blocks implements Block {
        @Override
        public void record(int code, long[] values, byte[] blob) {
            if (code == VARIABLE || code == FUNCTION || code == ALIAS) {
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
    private Entry entry(String name, int code, long[] values) {
        Linkage linkage = linkage(values[5]);
        int type = (int) values[2];
        boolean hasBody = code == ALIAS || (code == FUNCTION) == (values[4] == 0);
        boolean defined = hasBody && linkage != Linkage.AVAILABLE_EXTERNALLY;
        if (types.isFunction(type) && code != VARIABLE) {
            int attributes = code == ALIAS ? 0 : (int) values[6];
            Shape.Function shape = types.function(type, attributes, code == ALIAS ? -1 : (int) values[3]);
            boolean empty = shape.parameters().isEmpty() && shape.result().type() instanceof Type.Unsized;
            return new Entry(name, linkage, defined, shape, !defined && empty && attributes == 0, false, 0);
        }
        int space = (int) (code == ALIAS ? values[3] : values[3] >> 2);
        boolean constant = code == VARIABLE && (values[3] & 1) != 0;
        // A variable's record may end before the twelfth value, which says that it is externally initialized.
        boolean hostVariable = code == VARIABLE && values.length > 11 && values[11] != 0;
        long alignment = code == VARIABLE ? 1L << values[6] >> 1 : 0;
        Shape shape = new Shape.Variable(types.get(type), space, constant, defined);
        return new Entry(name, linkage, defined, shape, false, hostVariable, alignment);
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
