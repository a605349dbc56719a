package dev.rocmbitcode.llvm.ir;

import java.util.ArrayList;
import java.util.List;

/** How large types are, and where a structure's fields lie. */
public enum DataLayout {
    /** The layout of AMD's GPUs, for which every module that the plugin links is compiled. */
    GPU;

    /** The bytes that a load or a store touches. A vector of three has padding beyond those. */
    public long storeSize(Type type) {
        return (bits(type) + 7) / 8;
    }

    /** The bytes that a type takes with its padding, which is its stride in an array. */
    public long size(Type type) {
        return roundUp(storeSize(type), alignment(type));
    }

    /** The offset of each field, and then the end of the last. */
    List<Long> offsets(Type.Struct struct) {
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        for (Type field : struct.fields()) {
            long offset = struct.packed() ? end : roundUp(end, alignment(field));
            offsets.add(offset);
            end = offset + size(field);
        }
        offsets.add(end);
        return offsets;
    }

    private long bits(Type type) {
        if (type instanceof Type.Sequence sequence) {
            return sequence.length() * (sequence.vector() ? bits(sequence.element()) : 8 * size(sequence.element()));
        }
        if (type instanceof Type.Struct struct) {
            return 8 * roundUp(offsets(struct).get(struct.fields().size()), alignment(struct));
        }
        if (type instanceof Type.Pointer pointer) {
            return switch (pointer.space()) {
                case 2, 3, 5, 6 -> 32;
                case 7 -> 160;
                case 8 -> 128;
                case 9 -> 192;
                default -> 64;
            };
        }
        return type instanceof Type.Scalar scalar ? scalar.bits() : 0;
    }

    private long alignment(Type type) {
        if (type instanceof Type.Sequence array && !array.vector()) {
            return alignment(array.element());
        }
        if (type instanceof Type.Struct struct) {
            return struct.packed()
                    ? 1
                    : struct.fields().stream().mapToLong(this::alignment).max().orElse(1);
        }
        long natural = Math.max(1, Long.highestOneBit(2 * storeSize(type) - 1));
        return type instanceof Type.Scalar scalar && scalar.isInteger() ? Math.min(natural, 8) : natural;
    }

    private static long roundUp(long size, long alignment) {
        return (size + alignment - 1) / alignment * alignment;
    }
}
