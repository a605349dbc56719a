package dev.rocmbitcode.llvm.ir;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Decides whether two IR types can both come from the same source type. They need not be equal: clang gives a variable
 * the type of its initial value, a union the type of one member, and bit fields and padding change between LLVMs.
 */
final class Layouts {
    private static final DataLayout GPU = DataLayout.GPU;

    private Layouts() {}

    /**
     * Whether a declared type is compatible with a defined one. A declaration may omit an array's length or be opaque.
     */
    static boolean describes(Type declared, Type object) {
        if (element(declared) instanceof Type.Unsized) {
            return true;
        }
        // Clang declares an array of an incomplete structure type as an array of bytes.
        if (declared instanceof Type.Sequence
                && element(declared).equals(Type.Scalar.integer(8))
                && element(object) instanceof Type.Struct
                && (GPU.size(declared) == 0 || GPU.size(object) % GPU.size(declared) == 0)) {
            return true;
        }
        if (declared instanceof Type.Sequence open && open.length() == 0) {
            long step = Math.max(1, GPU.size(open.element()));
            return GPU.size(object) % step == 0
                    && same(new Type.Sequence(GPU.size(object) / step, open.element(), false), object);
        }
        return isFlexible(declared) ? GPU.size(declared) <= GPU.size(object) : same(declared, object);
    }

    static boolean same(Type one, Type other) {
        if (GPU.size(one) != GPU.size(other)) {
            return false;
        }
        boolean oneIsPlain = !(element(one) instanceof Type.Struct);
        boolean otherIsPlain = !(element(other) instanceof Type.Struct);
        if (oneIsPlain && otherIsPlain) {
            return element(one).equals(element(other));
        }
        // Clang's literal struct for an initializer may show any member of a union, so two structs are not compared if
        // either has one. An array of numbers holds no union, so it is always compared.
        boolean comparable = oneIsPlain || otherIsPlain || !(hasLiteral(one) || hasLiteral(other));
        return !comparable || (fits(one, 0, other) && fits(other, 0, one));
    }

    /** Whether it is a class, which may be incomplete, or an array of them. */
    static boolean isClass(Type type) {
        return element(type) instanceof Type.Struct || element(type) instanceof Type.Unsized;
    }

    private static Type element(Type type) {
        return type instanceof Type.Sequence sequence ? element(sequence.element()) : type;
    }

    /** Whether it is a structure that ends in an array without a length. */
    private static boolean isFlexible(Type type) {
        return type instanceof Type.Struct struct
                && struct.fields().stream()
                        .anyMatch(field ->
                                (field instanceof Type.Sequence array && array.length() == 0) || isFlexible(field));
    }

    private static boolean hasLiteral(Type type) {
        return element(type) instanceof Type.Struct struct
                && (struct.literal() || struct.fields().stream().anyMatch(Layouts::hasLiteral));
    }

    /**
     * Whether each number and pointer in {@code part} lines up with one of the same kind in the other type. Those under
     * four bytes are ignored, as they may be padding.
     */
    private static boolean fits(Type part, long offset, Type other) {
        if (part instanceof Type.Sequence sequence) {
            return sequence.length() == 0 || fits(sequence.element(), offset, other);
        }
        if (part instanceof Type.Struct struct) {
            List<Long> offsets = GPU.offsets(struct);
            return IntStream.range(0, struct.fields().size())
                    .allMatch(i -> fits(struct.fields().get(i), offset + offsets.get(i), other));
        }
        return GPU.size(part) < 4
                || scalarAt(other, offset)
                        .filter(theirs -> GPU.size(theirs) >= 4)
                        .map(theirs -> theirs.equals(part) || (isInteger(theirs) && isInteger(part)))
                        .orElse(true);
    }

    private static boolean isInteger(Type type) {
        return type instanceof Type.Scalar scalar && scalar.isInteger();
    }

    private static Optional<Type> scalarAt(Type type, long offset) {
        if (offset >= GPU.size(type)) {
            return Optional.empty();
        }
        if (type instanceof Type.Sequence sequence) {
            return scalarAt(sequence.element(), offset % Math.max(1, GPU.size(sequence.element())));
        }
        if (type instanceof Type.Struct struct) {
            List<Long> offsets = GPU.offsets(struct);
            int field = struct.fields().size() - 1;
            while (offsets.get(field) > offset) {
                field--;
            }
            return scalarAt(struct.fields().get(field), offset - offsets.get(field));
        }
        return Optional.of(type);
    }
}
