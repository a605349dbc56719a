package dev.rocmbitcode.llvm.ir;

/**
 * A function, variable or alias of a module.
 *
 * @param defined whether a link takes its body or value from this module
 * @param hidden whether its visibility is other than the default
 * @param alignment a variable's, in bytes; else 0
 * @param placeholder whether it is declared as clang declares a function with an incomplete parameter type
 */
public record Symbol(
        String name,
        Kind kind,
        Linkage linkage,
        boolean defined,
        boolean hidden,
        Shape shape,
        long alignment,
        boolean placeholder) {

    /** What a symbol is. */
    public enum Kind {
        FUNCTION,
        KERNEL,
        ALIAS,
        IFUNC,
        /** A {@code __device__} or {@code __constant__} variable that the host can look up. */
        HOST_VARIABLE,
        /** A {@code __shared__} variable. */
        SHARED_VARIABLE,
        /** A {@code __shared__} array whose size is given when the kernel is launched. */
        DYNAMIC_SHARED,
        VARIABLE,
        CONSTANT
    }

    /** What all kinds of symbol have, from which a reader of text or bitcode makes one. */
    public record Start(String name, Linkage linkage, boolean hidden, boolean hasBody) {
        public Symbol function(Shape.Function shape, boolean hasAttributes) {
            boolean empty = !hasAttributes
                    && shape.parameters().isEmpty()
                    && shape.result().type().equals(Type.VOID);
            return new Symbol(
                    name,
                    shape.isKernel() ? Kind.KERNEL : Kind.FUNCTION,
                    linkage,
                    defined(),
                    hidden,
                    shape,
                    0,
                    empty && !defined());
        }

        public Symbol variable(Type type, int space, boolean constant, boolean externallyInitialized, long alignment) {
            Shape.Variable shape = new Shape.Variable(type, space, constant, defined());
            Kind kind = constant ? Kind.CONSTANT : Kind.VARIABLE;
            if (externallyInitialized) {
                kind = Kind.HOST_VARIABLE;
            } else if (space == Type.Pointer.SHARED) {
                kind = shape.isDynamicShared() ? Kind.DYNAMIC_SHARED : Kind.SHARED_VARIABLE;
            }
            return new Symbol(name, kind, linkage, defined(), hidden, shape, alignment, false);
        }

        /** An alias or an ifunc. */
        public Symbol alias(Kind kind, Type type, int space) {
            Shape shape = type instanceof Type.Function function
                    ? new Shape.Function(
                            Shape.Value.of(function.result()),
                            function.parameters().stream().map(Shape.Value::of).toList(),
                            function.variadic(),
                            Shape.Function.UNKNOWN)
                    : new Shape.Variable(type, space, false, defined());
            return new Symbol(name, kind, linkage, defined(), hidden, shape, 0, false);
        }

        /** A symbol of the same sort and type as another. */
        public Symbol like(Symbol other, boolean externallyInitialized) {
            return other.isVariable() && other.shape instanceof Shape.Variable own
                    ? variable(own.type(), own.space(), own.constant(), externallyInitialized, other.alignment)
                    : new Symbol(name, other.kind, linkage, defined(), hidden, other.shape, 0, other.placeholder);
        }

        private boolean defined() {
            return hasBody && linkage != Linkage.AVAILABLE_EXTERNALLY;
        }
    }

    public boolean isFunction() {
        return kind == Kind.FUNCTION || kind == Kind.KERNEL;
    }

    public boolean isKernel() {
        return kind == Kind.KERNEL;
    }

    /** Whether it is an alias or an ifunc. */
    public boolean isAlias() {
        return kind == Kind.ALIAS || kind == Kind.IFUNC;
    }

    public boolean isVariable() {
        return !isFunction() && !isAlias();
    }

    public boolean isWritable() {
        return shape instanceof Shape.Variable variable && !variable.constant();
    }

    /** Whether the host can look it up in a code object. */
    public boolean isForTheHost() {
        return kind == Kind.HOST_VARIABLE || isKernel();
    }

    /** Whether it is an intrinsic, or one of LLVM's own variables. */
    public boolean isLlvms() {
        return name.startsWith("llvm.");
    }

    /** Whether another module can link against it. */
    public boolean isVisible() {
        return defined && !linkage.isLocal() && linkage != Linkage.APPENDING;
    }

    /** Whether a second definition would be an error. */
    public boolean isStrong() {
        return defined && linkage == Linkage.EXTERNAL;
    }

    /** Whether it is a weak definition, which a strong definition elsewhere replaces. */
    public boolean isWeak() {
        return defined && linkage == Linkage.WEAK;
    }

    /** Whether another module must define it before this module can become a code object. */
    public boolean isUnresolved() {
        return !defined && linkage != Linkage.EXTERN_WEAK && kind != Kind.DYNAMIC_SHARED && !isLlvms();
    }

    /**
     * Its type, such as {@code float (ptr, i32)}. Published manifests hold this text and are compared by it, so it must not
     * change. In it, an alias has neither parameters nor an address space.
     */
    public String signature() {
        if (shape instanceof Shape.Function function) {
            return isAlias() ? function.result().type().toString() : function.signature();
        }
        Shape.Variable variable = (Shape.Variable) shape;
        return (isAlias() || variable.space() == 0 ? "" : "addrspace(" + variable.space() + ") ") + variable.type();
    }
}
