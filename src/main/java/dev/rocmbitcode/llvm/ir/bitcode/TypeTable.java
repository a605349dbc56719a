package dev.rocmbitcode.llvm.ir.bitcode;

import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.bitcode.Bitstream.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of a bitcode module, and the attributes that decide how a value is passed. */
final class TypeTable {
    private static final int ATTRIBUTE_LIST_BLOCK = 9;
    private static final int ATTRIBUTE_GROUP_BLOCK = 10;
    private static final int TYPE_BLOCK = 17;

    private static final int COUNT = 1;
    private static final int VOID = 2;
    private static final int FLOAT = 3;
    private static final int DOUBLE = 4;
    private static final int OPAQUE = 6;
    private static final int INTEGER = 7;
    private static final int TYPED_POINTER = 8;
    private static final int HALF = 10;
    private static final int ARRAY = 11;
    private static final int VECTOR = 12;
    private static final int FP128 = 14;
    private static final int LITERAL_STRUCT = 18;
    private static final int STRUCT_NAME = 19;
    private static final int NAMED_STRUCT = 20;
    private static final int FUNCTION = 21;
    private static final int BFLOAT = 23;
    private static final int POINTER = 25;

    private static final int KEYWORD_ATTRIBUTE = 0;
    private static final int NUMBER_ATTRIBUTE = 1;
    private static final int TYPE_ATTRIBUTE = 6;
    private static final int BYVAL = 3;
    private static final int SIGNEXT = 24;
    private static final int SRET = 29;
    private static final int ZEROEXT = 34;
    private static final int BYREF = 69;

    private final List<Type> types = new ArrayList<>();
    private final Map<Integer, long[]> functions = new HashMap<>();
    private final List<long[]> attributeLists = new ArrayList<>();
    private final Map<Long, long[]> attributeGroups = new HashMap<>();

    /** The reader for a type or attribute block, or null for any other block. */
    @Nullable
    Block reader(int block) {
        return switch (block) {
            case ATTRIBUTE_LIST_BLOCK -> (code, values, blob) -> attributeLists.add(values);
            case ATTRIBUTE_GROUP_BLOCK -> (code, values, blob) -> attributeGroups.put(values[0], values);
            case TYPE_BLOCK -> (code, values, blob) -> add(code, values);
            default -> null;
        };
    }

    private void add(int code, long[] values) {
        if (code == FUNCTION) {
            functions.put(types.size(), values);
        }
        if (code != COUNT && code != STRUCT_NAME) {
            types.add(type(code, values));
        }
    }

    private Type type(int code, long[] values) {
        return switch (code) {
            case VOID -> new Type.Unsized("void");
            case OPAQUE -> new Type.Unsized("opaque");
            case HALF -> new Type.Scalar("half", 2);
            case BFLOAT -> new Type.Scalar("bfloat", 2);
            case FLOAT -> new Type.Scalar("float", 4);
            case DOUBLE -> new Type.Scalar("double", 8);
            case FP128 -> new Type.Scalar("fp128", 16);
            case INTEGER -> Type.Scalar.integer(values[0]);
            case POINTER -> Type.Scalar.pointer(values[0]);
            case TYPED_POINTER -> Type.Scalar.pointer(values[1]);
            case ARRAY, VECTOR -> new Type.Sequence(values[0], get(values[1]), code == VECTOR);
            case LITERAL_STRUCT, NAMED_STRUCT ->
                Type.Struct.of(
                        Arrays.stream(values, 1, values.length)
                                .mapToObj(this::get)
                                .toList(),
                        values[0] != 0,
                        code == LITERAL_STRUCT);
            default -> new Type.Unsized("type" + code);
        };
    }

    Type get(long index) {
        return types.get((int) index);
    }

    boolean isFunction(int index) {
        return functions.containsKey(index);
    }

    /** The shape of a function type. {@code attributes} is the 1-based index of its attribute list, or 0 for none. */
    Shape.Function function(int index, int attributes, int convention) {
        long[] signature = functions.getOrDefault(index, new long[0]);
        long[] groups = attributes == 0 ? new long[0] : attributeLists.get(attributes - 1);
        List<Shape.Value> values = new ArrayList<>();
        for (int i = 1; i < signature.length; i++) {
            values.add(new Shape.Value(get(signature[i]), "", null));
        }
        for (long id : groups) {
            // A group is for the result (0), a parameter (from 1) or the function itself.
            long[] group = attributeGroups.get(id);
            if (group != null && group[1] < values.size()) {
                values.set(
                        (int) group[1],
                        withAttributes(values.get((int) group[1]).type(), group));
            }
        }
        return new Shape.Function(values.get(0), values.subList(1, values.size()), signature[0] != 0, convention);
    }

    /**
     * Reads the ABI attributes of a group. It stops at ranges and strings, which LLVM writes last and do not matter
     * here.
     */
    private Shape.Value withAttributes(Type type, long[] group) {
        String extension = "";
        Type pointee = null;
        for (int i = 2; i < group.length; i += group[i] == KEYWORD_ATTRIBUTE ? 2 : 3) {
            long key = group[i + 1];
            if (group[i] == KEYWORD_ATTRIBUTE) {
                extension = key == SIGNEXT ? "signext" : key == ZEROEXT ? "zeroext" : extension;
            } else if (group[i] == TYPE_ATTRIBUTE) {
                pointee = key == BYVAL || key == BYREF || key == SRET ? get(group[i + 2]) : pointee;
            } else if (group[i] != NUMBER_ATTRIBUTE) {
                break;
            }
        }
        return new Shape.Value(type, extension, pointee);
    }
}
