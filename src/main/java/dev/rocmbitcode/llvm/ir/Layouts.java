package dev.rocmbitcode.llvm.ir;

import java.util.List;
import java.util.Optional;

/**
 * Decides whether two IR types can both come from the same source type. They need not be equal: clang gives a variable
 * the type of its initial value, a union the type of one member, and bit fields and padding change between LLVMs.
 */
final class Layouts {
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
                && (declared.size() == 0 || object.size() % declared.size() == 0)) {
            return true;
        }
        if (declared instanceof Type.Sequence open && open.length() == 0) {
            long step = Math.max(1, open.element().size());
            return object.size() % step == 0
                    && same(new Type.Sequence(object.size() / step, open.element(), false), object);
        }
        return isFlexible(declared) ? declared.size() <= object.size() : same(declared, object);
    }

    static boolean same(Type one, Type other) {
        if (one.size() != other.size()) {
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
        return !(element(type) instanceof Type.Scalar);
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
            for (int i = 0; i < struct.fields().size(); i++) {
                if (!fits(struct.fields().get(i), offset + struct.offsets().get(i), other)) {
                    return false;
                }
            }
            return true;
        }
        return !(part instanceof Type.Scalar own)
                || own.size() < 4
                || scalarAt(other, offset)
                        .filter(theirs -> theirs.size() >= 4)
                        .map(theirs -> theirs.equals(own) || (theirs.isInteger() && own.isInteger()))
                        .orElse(true);
    }

    private static Optional<Type.Scalar> scalarAt(Type type, long offset) {
        if (offset >= type.size()) {
            return Optional.empty();
        }
        if (type instanceof Type.Sequence sequence) {
            return scalarAt(
                    sequence.element(), offset % Math.max(1, sequence.element().size()));
        }
        if (type instanceof Type.Struct struct) {
            List<Long> offsets = struct.offsets();
            int field = offsets.size() - 1;
            while (offsets.get(field) > offset) {
                field--;
            }
            return scalarAt(struct.fields().get(field), offset - offsets.get(field));
        }
        return type instanceof Type.Scalar scalar ? Optional.of(scalar) : Optional.empty();
    }
}
