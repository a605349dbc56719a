package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Gives memory the GPU's layout. The host's differs in two ways: all its pointers have 64 bits, and it may align wide
 * integers to 16 bytes. So a type that describes memory gets a stand-in, which both lay out alike.
 */
record GpuLayout(ModuleText module) {
    static Type standIn(Type type) {
        if (type instanceof Type.Struct struct) {
            List<Type> fields = struct.fields().stream().map(GpuLayout::standIn).toList();
            return fields.equals(struct.fields()) ? type : new Type.Struct(fields, struct.packed(), true);
        }
        if (type instanceof Type.Sequence sequence) {
            return sequence.vector() && !(sequence.element() instanceof Type.Pointer)
                    ? type
                    : new Type.Sequence(sequence.length(), standIn(sequence.element()), sequence.vector());
        }
        long size = DataLayout.GPU.size(type);
        if (type instanceof Type.Pointer && size != 8) {
            return size == 4 ? Type.Scalar.integer(32) : new Type.Sequence(size / 4, Type.Scalar.integer(32), true);
        }
        return type instanceof Type.Scalar scalar && scalar.isInteger() && size > 8
                ? new Type.Sequence(size / 8, Type.Scalar.integer(64), false)
                : type;
    }

    /** Whether the host would load or store a value of a type differently. */
    static boolean differs(Type type) {
        return isShortPointer(type) || (isAggregate(type) && !standIn(type).equals(type));
    }

    private static boolean isShortPointer(Type type) {
        return type instanceof Type.Sequence sequence
                ? sequence.vector() && isShortPointer(sequence.element())
                : type instanceof Type.Pointer && DataLayout.GPU.size(type) == 4;
    }

    static boolean isAggregate(Type type) {
        return type instanceof Type.Struct || (type instanceof Type.Sequence array && !array.vector());
    }

    /** A variable's type and initial value. */
    String constant(Operand constant) {
        Type standIn = standIn(constant.type());
        if (standIn.equals(constant.type())) {
            // A structure's name is lost in the stand-in for what holds it.
            return constant.type() + " " + (isAggregate(standIn) ? members(constant) : constant.value());
        }
        if (constant.type() instanceof Type.Pointer && isShortPointer(constant.type())) {
            return "i32 ptrtoint (" + constant.text() + " to i32)";
        }
        if (constant.type() instanceof Type.Scalar
                && !Intrinsics.NO_VALUE.contains(constant.value().text())) {
            BigInteger value = new BigInteger(constant.value().text());
            return LongStream.range(0, DataLayout.GPU.size(standIn) / 8)
                    .mapToObj(
                            word -> "i64 " + value.shiftRight((int) (64 * word)).longValue())
                    .collect(joining(", ", standIn + " [", "]"));
        }
        return standIn + " " + members(constant);
    }

    private String members(Operand constant) {
        List<Operand> elements = module.elements(constant.value());
        if (elements.isEmpty()) {
            return constant.value().text();
        }
        String list = elements.stream().map(this::constant).collect(joining(", "));
        if (constant.type() instanceof Type.Struct struct) {
            return struct.packed() ? "<{ " + list + " }>" : "{ " + list + " }";
        }
        return isAggregate(constant.type()) ? "[" + list + "]" : "<" + list + ">";
    }

    /** Loads a value whose type {@link #differs}, part by part. Returns the last instruction, without a result. */
    static String load(Code code, Operand value, Operand pointer, String flags) {
        if (!isAggregate(value.type())) {
            Type integer = standIn(value.type());
            return "inttoptr " + integer + " " + code.value("load " + flags + integer + ", " + pointer.text()) + " to "
                    + value.type();
        }
        String whole = "poison";
        for (Part part : parts(value.type(), List.of())) {
            String loaded = code.value("load " + flags + part.type + ", " + part.address(code, value, pointer));
            whole = code.value("insertvalue " + value.typeText() + " " + whole + ", " + part.type + " " + loaded
                    + part.indices(""));
        }
        return "freeze " + value.typeText() + " " + whole;
    }

    static void store(Code code, Operand value, Operand pointer, String flags) {
        if (!isAggregate(value.type())) {
            Type integer = standIn(value.type());
            code.add("store " + flags + integer + " " + code.value("ptrtoint " + value.text() + " to " + integer) + ", "
                    + pointer.text());
            return;
        }
        for (Part part : parts(value.type(), List.of())) {
            String stored = code.value("extractvalue " + value.text() + part.indices(""));
            code.add("store " + flags + part.type + " " + stored + ", " + part.address(code, value, pointer));
        }
    }

    /** A member of an aggregate, at any depth, that is none itself. */
    private record Part(Type type, List<Integer> path) {
        String indices(String type) {
            return path.stream().map(index -> ", " + type + index).collect(joining());
        }

        String address(Code code, Operand whole, Operand pointer) {
            return pointer.type() + " "
                    + code.value("getelementptr " + whole.type() + ", " + pointer.text() + ", i32 0" + indices("i32 "));
        }
    }

    private static List<Part> parts(Type type, List<Integer> path) {
        if (!isAggregate(type)) {
            return List.of(new Part(type, path));
        }
        List<Type> members = type instanceof Type.Sequence array
                ? Collections.nCopies((int) array.length(), array.element())
                : ((Type.Struct) type).fields();
        return IntStream.range(0, members.size())
                .boxed()
                .flatMap(index ->
                        parts(
                                members.get(index),
                                Stream.concat(path.stream(), Stream.of(index)).toList())
                                .stream())
                .toList();
    }
}
