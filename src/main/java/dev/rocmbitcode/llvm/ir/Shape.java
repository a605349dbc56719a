package dev.rocmbitcode.llvm.ir;

import static dev.rocmbitcode.llvm.ir.Type.Pointer.CONSTANT;
import static dev.rocmbitcode.llvm.ir.Type.Pointer.GENERIC;
import static dev.rocmbitcode.llvm.ir.Type.Pointer.GLOBAL;
import static dev.rocmbitcode.llvm.ir.Type.Pointer.SHARED;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type of a symbol as one module sees it. LLVM silently links modules that disagree on it, giving wrong code. */
public sealed interface Shape {

    /** Whether the two shapes can describe the same symbol. */
    default boolean agreesWith(Shape other) {
        if (this instanceof Function one && other instanceof Function another) {
            return one.calls(another) || another.calls(one);
        }
        return this instanceof Variable one
                && other instanceof Variable another
                && (one.refersTo(another) || another.refersTo(one));
    }

    /**
     * A parameter or a result.
     *
     * @param passing its attributes among {@link #PASSING}, in LLVM's order
     * @param pointee the structure that is passed or returned through this pointer, if the module says
     */
    record Value(Type type, List<String> passing, @Nullable Type pointee) {
        /** The attributes that decide how a value is passed. The last three have a pointee. */
        public static final List<String> PASSING = List.of("inreg", "signext", "zeroext", "byref", "byval", "sret");

        /** A value with no attributes. */
        public static Value of(Type type) {
            return new Value(type, List.of(), null);
        }

        /** {@code signext}, {@code zeroext} or nothing. */
        public String extension() {
            return passing.contains("signext") ? "signext" : passing.contains("zeroext") ? "zeroext" : "";
        }

        /** Whether two values are compatible. An attribute on only one side is ignored, as hand-written IR has few. */
        private boolean agreesWith(Value other) {
            return type.toString().equals(other.type.toString())
                    && (extension().isEmpty()
                            || other.extension().isEmpty()
                            || extension().equals(other.extension()))
                    && (pointee == null || other.pointee == null || Layouts.same(pointee, other.pointee));
        }

        String signature() {
            return type
                    + passing.stream().map(word -> " " + word).collect(joining())
                    + (pointee == null ? "" : "(" + pointee + ")");
        }

        @Override
        public String toString() {
            return type + (extension().isEmpty() ? "" : " " + extension()) + (pointee == null ? "" : " to " + pointee);
        }
    }

    /**
     * A function or a kernel.
     *
     * @param convention LLVM's number for its calling convention, or {@link #UNKNOWN}
     */
    record Function(Value result, List<Value> parameters, boolean variadic, int convention) implements Shape {
        public static final int KERNEL = 91;

        /** The convention of an alias, which does not say. */
        public static final int UNKNOWN = -1;

        boolean isKernel() {
            return convention == KERNEL;
        }

        private boolean calls(Function other) {
            // A kernel's parameters are not compared: device code never calls one, and LLVM 22 declares it with other
            // types where such code takes its address.
            boolean unprototyped = isKernel() || (variadic && parameters.isEmpty());
            return (convention == other.convention || convention == UNKNOWN || other.convention == UNKNOWN)
                    && result.agreesWith(other.result)
                    && (unprototyped
                            || (variadic == other.variadic
                                    && parameters.size() == other.parameters.size()
                                    && IntStream.range(0, parameters.size())
                                            .allMatch(i -> parameters.get(i).agreesWith(other.parameters.get(i)))));
        }

        @Override
        public String toString() {
            return (isKernel() ? "the kernel " : "the function ")
                    + (convention > 0 && !isKernel() ? "cc" + convention + " " : "")
                    + result
                    + list(parameters.stream().map(Value::toString));
        }

        String signature() {
            return result.type + list(parameters.stream().map(Value::signature));
        }

        private String list(Stream<String> values) {
            return Stream.concat(values, Stream.of("...").filter(dots -> variadic))
                    .collect(joining(", ", " (", ")"));
        }
    }

    /**
     * A variable.
     *
     * @param space its address space
     */
    record Variable(Type type, int space, boolean constant, boolean defined) implements Shape {
        /** The variable's size in bytes. */
        public long size() {
            return DataLayout.GPU.size(type);
        }

        public boolean isInConstantMemory() {
            return space == CONSTANT;
        }

        private boolean refersTo(Variable other) {
            // Each source may declare dynamic shared memory as an array of a different type.
            if (isDynamicShared() && other.isDynamicShared()) {
                return true;
            }
            return reaches(other)
                    && (defined
                            ? other.defined && Layouts.same(type, other.type)
                            : Layouts.describes(type, other.type));
        }

        boolean isDynamicShared() {
            return space == SHARED && !defined && size() == 0;
        }

        private boolean reaches(Variable other) {
            if (space == other.space || (space == GENERIC && !defined)) {
                return true;
            }
            // Clang moves a const variable to constant memory only where it sees the value, and does not mark a
            // declaration as constant if its type is a class.
            boolean mayBeConst = constant || (!defined && Layouts.isClass(type) && other.constant);
            return space == GLOBAL && (other.space == GENERIC || (other.space == CONSTANT && mayBeConst));
        }

        @Override
        public String toString() {
            String memory = switch (space) {
                case GLOBAL -> "__device__";
                case SHARED -> "__shared__";
                case CONSTANT -> "__constant__";
                default -> "addrspace(" + space + ")";
            };
            return "the " + memory + " variable " + type + (size() == 0 ? "" : " of " + size() + " bytes");
        }
    }
}
