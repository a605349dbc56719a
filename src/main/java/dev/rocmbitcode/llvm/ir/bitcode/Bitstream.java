package dev.rocmbitcode.llvm.ir.bitcode;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads the bitstream container of a bitcode file: nested blocks of records, as in LLVM's "Bitcode File Format". */
final class Bitstream {
    private static final int END_BLOCK = 0;
    private static final int ENTER_BLOCK = 1;
    private static final int DEFINE_ABBREVIATION = 2;
    private static final int UNABBREVIATED = 3;

    private static final int LITERAL = 0;
    private static final int FIXED = 1;
    private static final int VARIABLE = 2;
    private static final int ARRAY = 3;
    private static final int CHAR6 = 4;
    private static final int BLOB = 5;

    private static final String SIX_BIT_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

    private final InputStream in;
    private long pending;
    private int pendingBits;
    private long position;

    /** Receives the content of one kind of block. */
    interface Block {
        void record(int code, long[] values, byte[] blob);

        /** The reader for a nested block, or null to skip that block. */
        default @Nullable Block inner(int id) {
            return null;
        }
    }

    private record Operand(int encoding, long value) {}

    Bitstream(InputStream in) {
        this.in = in;
    }

    /**
     * Reads the next top-level block, and returns its ID. Blocks that use abbreviations from BLOCKINFO are unsupported and must be skipped.
     */
    int outermost(Block reader) throws IOException {
        if (fixed(2) != ENTER_BLOCK) {
            throw new IOException("a block was expected at byte " + position);
        }
        return enter(reader);
    }

    private int enter(Block outer) throws IOException {
        int blockId = (int) variable(8);
        Block block = outer.inner(blockId);
        int width = (int) variable(4);
        align();
        long length = 4 * fixed(32);
        if (block == null) {
            in.skipNBytes(length);
            position += length;
            return blockId;
        }
        List<List<Operand>> abbreviations = new ArrayList<>();
        for (int id = (int) fixed(width); id != END_BLOCK; id = (int) fixed(width)) {
            switch (id) {
                case ENTER_BLOCK -> enter(block);
                case DEFINE_ABBREVIATION -> abbreviations.add(abbreviation());
                case UNABBREVIATED -> {
                    int code = (int) variable(6);
                    LongStream.Builder values = LongStream.builder();
                    array(new Operand(VARIABLE, 6), values);
                    block.record(code, values.build().toArray(), new byte[0]);
                }
                default -> abbreviated(abbreviations.get(id - UNABBREVIATED - 1), block);
            }
        }
        align();
        return blockId;
    }

    private List<Operand> abbreviation() throws IOException {
        List<Operand> operands = new ArrayList<>();
        for (long left = variable(5); left > 0; left--) {
            if (fixed(1) == 1) {
                operands.add(new Operand(LITERAL, variable(8)));
            } else {
                int encoding = (int) fixed(3);
                operands.add(new Operand(encoding, encoding == FIXED || encoding == VARIABLE ? variable(5) : 0));
            }
        }
        return operands;
    }

    private void abbreviated(List<Operand> operands, Block block) throws IOException {
        int code = (int) scalar(operands.get(0));
        LongStream.Builder values = LongStream.builder();
        byte[] blob = new byte[0];
        for (int i = 1; i < operands.size(); i++) {
            switch (operands.get(i).encoding) {
                case ARRAY -> array(operands.get(++i), values);
                case BLOB -> blob = blob();
                default -> values.add(scalar(operands.get(i)));
            }
        }
        block.record(code, values.build().toArray(), blob);
    }

    private void array(Operand element, LongStream.Builder values) throws IOException {
        for (long left = variable(6); left > 0; left--) {
            values.add(scalar(element));
        }
    }

    private byte[] blob() throws IOException {
        int length = Math.toIntExact(variable(6));
        align();
        byte[] bytes = in.readNBytes(length);
        position += length;
        align();
        return bytes;
    }

    private long scalar(Operand operand) throws IOException {
        return switch (operand.encoding) {
            case LITERAL -> operand.value;
            case FIXED -> fixed((int) operand.value);
            case VARIABLE -> variable((int) operand.value);
            case CHAR6 -> SIX_BIT_CHARACTERS.charAt((int) fixed(6));
            default -> throw new IOException("unknown encoding " + operand.encoding);
        };
    }

    /** A number of up to 32 bits. */
    long fixed(int width) throws IOException {
        while (pendingBits < width) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("it is cut short");
            }
            pending |= (long) next << pendingBits;
            pendingBits += 8;
            position++;
        }
        long value = pending & ((1L << width) - 1);
        pending >>>= width;
        pendingBits -= width;
        return value;
    }

    private long variable(int width) throws IOException {
        long value = 0;
        long more = 1L << (width - 1);
        for (int shift = 0; ; shift += width - 1) {
            long chunk = fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if ((chunk & more) == 0) {
                return value;
            }
        }
    }

    private void align() throws IOException {
        pending = 0;
        pendingBits = 0;
        long padding = -position & 3;
        in.skipNBytes(padding);
        position += padding;
    }
}
