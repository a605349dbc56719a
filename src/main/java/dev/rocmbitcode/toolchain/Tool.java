package dev.rocmbitcode.toolchain;

/** The programs of an LLVM that a build uses. */
public enum Tool {
    CLANG("clang++", "clang"),
    LLVM_LINK("llvm-link", "llvmLink"),
    OPT("opt", "opt"),
    LLVM_DIS("llvm-dis", "llvmDis"),
    LLVM_AS("llvm-as", "llvmAs");

    private final String program;
    private final String parameter;

    Tool(String program, String parameter) {
        this.program = program;
        this.parameter = parameter;
    }

    public String program() {
        return program;
    }

    /** The parameter that overrides it. */
    public String parameter() {
        return parameter;
    }
}
