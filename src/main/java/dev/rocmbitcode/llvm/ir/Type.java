package dev.rocmbitcode.llvm.ir;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An IR type. Its text omits the names of structures, because linking changes those. A {@link DataLayout} gives its size. */
public sealed interface Type {
    Type VOID = new Unsized("void");
    Type OPAQUE = new Unsized("opaque");
    Type METADATA = new Unsized("metadata");

    /** The floating-point types, by name. */
    Map<String, Scalar> FLOATS = Stream.of(
                    new Scalar("half", 16),
                    new Scalar("bfloat", 16),
                    new Scalar("float", 32),
                    new Scalar("double", 64),
                    new Scalar("x86_fp80", 80),
                    new Scalar("fp128", 128),
                    new Scalar("ppc_fp128", 128))
            .collect(Collectors.toUnmodifiableMap(Scalar::name, type -> type));

    /** A number. */
    record Scalar(String name, long bits) implements Type {
        public static Scalar integer(long bits) {
            return new Scalar("i" + bits, bits);
        }

        public boolean isInteger() {
            return !FLOATS.containsKey(name);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A pointer. What a typed pointer of an old LLVM points to is dropped. */
    record Pointer(int space) implements Type {
        // The address spaces of AMD's GPUs.
        public static final int GENERIC = 0;
        public static final int GLOBAL = 1;
        public static final int SHARED = 3;
        public static final int CONSTANT = 4;
        public static final int PRIVATE = 5;
        public static final int BUFFER_POINTER = 7;
        public static final int BUFFER_DESCRIPTOR = 8;

        @Override
        public String toString() {
            return space == GENERIC ? "ptr" : "ptr addrspace(" + space + ")";
        }
    }

    /** A type without a layout, such as {@code void} or a structure that is only declared. */
    record Unsized(String name) implements Type {
        @Override
        public String toString() {
            return name;
        }
    }

    /** An array or a vector. */
    record Sequence(long length, Type element, boolean vector) implements Type {
        @Override
        public String toString() {
            return (vector ? "<" : "[") + length + " x " + element + (vector ? ">" : "]");
        }
    }

    /**
     * A structure or a union.
     *
     * @param literal whether it has no name, as when clang makes it up to fit a variable's initial value
     */
    record Struct(List<Type> fields, boolean packed, boolean literal) implements Type {
        @Override
        public String toString() {
            String text = fields.isEmpty()
                    ? "{}"
                    : fields.stream().map(Type::toString).collect(joining(", ", "{ ", " }"));
            return packed ? "<" + text + ">" : text;
        }
    }

    /** A function's type, without the attributes that its {@link Shape} has. */
    record Function(Type result, List<Type> parameters, boolean variadic) implements Type {}
}
