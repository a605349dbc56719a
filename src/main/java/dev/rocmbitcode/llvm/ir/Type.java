package dev.rocmbitcode.llvm.ir;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * An IR type, laid out as on AMD's GPUs. Its text omits structure names and pointee types, because linking changes
 * those.
 */
public sealed interface Type {

    /** Its allocation size in bytes, which is its stride in an array. */
    long size();

    long alignment();

    /** A number or a pointer. */
    record Scalar(String name, long size) implements Type {
        public static Scalar integer(long bits) {
            return new Scalar("i" + bits, powerOfTwo((bits + 7) / 8));
        }

        public static Scalar pointer(long space) {
            boolean narrow = space == 2 || space == 3 || space == 5 || space == 6;
            return new Scalar(space == 0 ? "ptr" : "ptr addrspace(" + space + ")", narrow ? 4 : 8);
        }

        boolean isInteger() {
            return name.startsWith("i");
        }

        @Override
        public long alignment() {
            return Math.min(size, 8);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A type without a layout, such as {@code void} or a structure that is only declared. */
    record Unsized(String name) implements Type {
        @Override
        public long size() {
            return 0;
        }

        @Override
        public long alignment() {
            return 1;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** An array or a vector. */
    record Sequence(long length, Type element, boolean vector) implements Type {
        @Override
        public long size() {
            return vector ? powerOfTwo(length * element.size()) : length * element.size();
        }

        @Override
        public long alignment() {
            return vector ? size() : element.alignment();
        }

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
    record Struct(List<Type> fields, List<Long> offsets, long size, long alignment, boolean packed, boolean literal)
            implements Type {

        public static Struct of(List<Type> fields, boolean packed, boolean literal) {
            Long[] offsets = new Long[fields.size()];
            long end = 0;
            long alignment = 1;
            for (int i = 0; i < offsets.length; i++) {
                long own = packed ? 1 : fields.get(i).alignment();
                offsets[i] = roundUp(end, own);
                end = offsets[i] + fields.get(i).size();
                alignment = Math.max(alignment, own);
            }
            return new Struct(fields, List.of(offsets), roundUp(end, alignment), alignment, packed, literal);
        }

        private static long roundUp(long size, long alignment) {
            return (size + alignment - 1) / alignment * alignment;
        }

        @Override
        public String toString() {
            return fields.stream()
                    .map(Type::toString)
                    .collect(joining(", ", packed ? "<{ " : "{ ", packed ? " }>" : " }"));
        }
    }

    private static long powerOfTwo(long size) {
        return size <= 1 ? 1 : Long.highestOneBit(size - 1) << 1;
    }
}
