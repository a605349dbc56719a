package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Names;
import java.util.Collections;

/** The shadow of a value has an integer for each of its numbers and pointers, with a 1 for each bit that nothing has set. */
record Shadow(Type type, String value) {
    static final Type BIT = Type.Scalar.integer(1);
    private static final String CLEAN = "zeroinitializer";

    static Type typeFor(Type type) {
        if (type instanceof Type.Sequence sequence) {
            return new Type.Sequence(sequence.length(), typeFor(sequence.element()), sequence.vector());
        }
        if (type instanceof Type.Struct struct) {
            return new Type.Struct(struct.fields().stream().map(Shadow::typeFor).toList(), false, true);
        }
        return Type.Scalar.integer(type instanceof Type.Scalar scalar ? scalar.bits() : 64);
    }

    /** For a value of some type that is all set. */
    static Shadow clean(Type type) {
        return new Shadow(typeFor(type), CLEAN);
    }

    static Shadow unset(Type type) {
        Type own = typeFor(type);
        if (own instanceof Type.Sequence sequence) {
            String elements = String.join(
                    ", ",
                    Collections.nCopies(
                            (int) sequence.length(), unset(sequence.element()).toString()));
            return new Shadow(own, sequence.vector() ? "<" + elements + ">" : "[" + elements + "]");
        }
        return new Shadow(
                own,
                own instanceof Type.Struct struct
                        ? struct.fields().stream()
                                .map(field -> unset(field).toString())
                                .collect(joining(", ", "{ ", " }"))
                        : "-1");
    }

    /** The name for the shadow of a local value. */
    static String nameFor(String local) {
        return "%" + Names.quote("unset." + Names.of(local));
    }

    /** How many numbers a type has side by side, or 0 if it is no vector. */
    static long width(Type type) {
        return type instanceof Type.Sequence vector && vector.vector() ? vector.length() : 0;
    }

    /** The type with a bit for each number. */
    static Type bits(Type type) {
        return width(type) == 0 ? BIT : new Type.Sequence(width(type), BIT, true);
    }

    boolean isClean() {
        return value.equals(CLEAN);
    }

    boolean fitsSlot() {
        return DataLayout.GPU.size(type) <= Contract.SLOT_SIZE / 2;
    }

    @Override
    public String toString() {
        return type + " " + value;
    }
}
