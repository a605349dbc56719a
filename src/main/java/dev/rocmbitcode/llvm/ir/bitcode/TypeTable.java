package dev.rocmbitcode.llvm.ir.bitcode;

import static java.util.Objects.requireNonNull;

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

    private static final int INTEGER = 7;
    private static final int TYPED_POINTER = 8;

    private static final int ARRAY = 11;
    private static final int VECTOR = 12;

    private static final int LITERAL_STRUCT = 18;
    private static final int STRUCT_NAME = 19;
    private static final int NAMED_STRUCT = 20;
    private static final int FUNCTION = 21;

    private static final int POINTER = 25;
    private static final Map<Integer, String> FLOATS =
            Map.of(3, "float", 4, "double", 10, "half", 13, "x86_fp80", 14, "fp128", 15, "ppc_fp128", 23, "bfloat");
    private static final Map<Integer, String> UNSIZED =
            Map.of(2, "void", 5, "label", 6, "opaque", 16, "metadata", 22, "token", 26, "target");

    private static final int KEYWORD_ATTRIBUTE = 0;
    private static final int NUMBER_ATTRIBUTE = 1;
    private static final int TYPE_ATTRIBUTE = 6;
    private static final Map<Long, String> PASSING =
            Map.of(3L, "byval", 5L, "inreg", 24L, "signext", 29L, "sret", 34L, "zeroext", 69L, "byref");

    private final List<Type> types = new ArrayList<>();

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

        if (code != COUNT && code != STRUCT_NAME) {
            types.add(type(code, values));
        }
    }

    private Type type(int code, long[] values) {
        return switch (code) {
            case INTEGER -> Type.Scalar.integer(values[0]);
            case POINTER -> new Type.Pointer((int) values[0]);
            case TYPED_POINTER -> new Type.Pointer((int) values[1]);
            case ARRAY, VECTOR -> new Type.Sequence(values[0], get(values[1]), code == VECTOR);
            case LITERAL_STRUCT, NAMED_STRUCT ->
                new Type.Struct(list(values, 1), values[0] != 0, code == LITERAL_STRUCT);
            case FUNCTION -> new Type.Function(get(values[1]), list(values, 2), values[0] != 0);
            default ->
                FLOATS.containsKey(code)
                        ? requireNonNull(Type.FLOATS.get(FLOATS.get(code)))
                        : new Type.Unsized(UNSIZED.getOrDefault(code, "type" + code));
        };
    }

    private List<Type> list(long[] indexes, int from) {
        return Arrays.stream(indexes, from, indexes.length).mapToObj(this::get).toList();
    }

    Type get(long index) {
        return types.get((int) index);
    }

    /** The shape of a function. {@code attributes} is the 1-based index of its attribute list, or 0 for none. */
    Shape.Function shape(Type.Function type, int attributes, int convention) {
        long[] groups = attributes == 0 ? new long[0] : attributeLists.get(attributes - 1);
        List<Shape.Value> values = new ArrayList<>(List.of(Shape.Value.of(type.result())));
        type.parameters().forEach(parameter -> values.add(Shape.Value.of(parameter)));
        for (long id : groups) {
            // A group is for the result (0), a parameter (from 1) or the function itself.
            long[] group = attributeGroups.get(id);
            if (group != null && group[1] < values.size()) {
                values.set(
                        (int) group[1],
                        withAttributes(values.get((int) group[1]).type(), group));
            }
        }
        return new Shape.Function(values.get(0), values.subList(1, values.size()), type.variadic(), convention);
    }

    /**
     * Reads the ABI attributes of a group. It stops at ranges and strings, which LLVM writes last and do not matter
     * here.
     */
    private Shape.Value withAttributes(Type type, long[] group) {
        List<String> passing = new ArrayList<>();
        Type pointee = null;
        for (int i = 2; i < group.length; i += group[i] == KEYWORD_ATTRIBUTE ? 2 : 3) {
            if (group[i] != KEYWORD_ATTRIBUTE && group[i] != NUMBER_ATTRIBUTE && group[i] != TYPE_ATTRIBUTE) {
                break;
            }
            String name = PASSING.get(group[i + 1]);
            if (name != null) {
                passing.add(name);
                pointee = group[i] == TYPE_ATTRIBUTE ? get(group[i + 2]) : pointee;
            }
        }
        return new Shape.Value(type, passing, pointee);
    }
}
