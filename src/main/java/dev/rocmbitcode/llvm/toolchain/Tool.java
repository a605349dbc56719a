package dev.rocmbitcode.llvm.toolchain;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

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

    /** Whether an LLVM may lack this tool. AMD's rocm-llvm package lacks llvm-dis and llvm-as, whose work opt then does. */
    boolean isOptional() {
        return this != CLANG && this != LLVM_LINK;
    }

    /** The program that does this tool's work, and the arguments that make it do so. */
    List<String> invocation(Map<Tool, Program> programs) {
        Program own = programs.get(this);
        if (own != null) {
            return List.of(own.path().toString());
        }
        // Given no passes, opt only converts. llvm-as verifies a module and llvm-dis does not.
        String opt = requireNonNull(programs.get(OPT)).path().toString();
        return this == LLVM_DIS ? List.of(opt, "-S", "--disable-verify") : List.of(opt);
    }
}
