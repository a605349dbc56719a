package dev.rocmbitcode.llvm.ir;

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
     * @param extension {@code signext}, {@code zeroext} or nothing
     * @param pointee the structure that is passed or returned through this pointer, if the module says
     */
    record Value(Type type, String extension, @Nullable Type pointee) {

        /** Whether two values are compatible. An attribute on only one side is ignored, as hand-written IR has few. */
        private boolean agreesWith(Value other) {
            return type.toString().equals(other.type.toString())
                    && (extension.isEmpty() || other.extension.isEmpty() || extension.equals(other.extension))
                    && (pointee == null || other.pointee == null || Layouts.same(pointee, other.pointee));
        }

        @Override
        public String toString() {
            return type + (extension.isEmpty() ? "" : " " + extension) + (pointee == null ? "" : " to " + pointee);
        }
    }

    /**
     * A function or a kernel.
     *
     * @param convention LLVM's number for its calling convention; negative for an alias, which does not say
     */
    record Function(Value result, List<Value> parameters, boolean variadic, int convention) implements Shape {
        private static final int KERNEL = 91;

        public boolean isKernel() {
            return convention == KERNEL;
        }

        private boolean calls(Function other) {
            // A kernel's parameters are not compared: device code never calls one, and LLVM 22 declares it with other
            // types where such code takes its address.
            boolean unprototyped = isKernel() || (variadic && parameters.isEmpty());
            return (convention == other.convention || convention < 0 || other.convention < 0)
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
                    + Stream.concat(
                                    parameters.stream().map(Value::toString),
                                    Stream.of("...").filter(dots -> variadic))
                            .collect(joining(", ", " (", ")"));
        }
    }

    /**
     * A variable.
     *
     * @param space its address space
     */
    record Variable(Type type, int space, boolean constant, boolean defined) implements Shape {
        private static final int GENERIC = 0;
        private static final int GLOBAL = 1;
        private static final int SHARED = 3;
        private static final int CONSTANT = 4;

        /** Its size in bytes. */
        public long size() {
            return type.size();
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

        private boolean isDynamicShared() {
            return space == SHARED && !defined && type.size() == 0;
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
            return "the " + memory + " variable " + type + (type.size() == 0 ? "" : " of " + type.size() + " bytes");
        }
    }
}
