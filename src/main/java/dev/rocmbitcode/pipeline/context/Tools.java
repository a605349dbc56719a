package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The toolchain's programs, as commands for a task to run. Everything that it exposes is covered by the toolchain's
 * fingerprint.
 */
@Unkeyed("The toolchain's fingerprint is in every key")
public final class Tools {
    /** LLVM cuts local names at 1,024 characters, and then cannot read its own text. The inliner names blocks for their functions, which may be longer. */
    private static final String LONG_NAMES = "-non-global-value-max-name-size=1000000";

    /** What clang needs before a file of IR. */
    public static final List<String> IR_INPUT = List.of("-mllvm", LONG_NAMES, "-x", "ir");

    private final Toolchain toolchain;

    public Tools(Toolchain toolchain) {
        this.toolchain = toolchain;
    }

    public Command command(Tool tool) {
        Command command = Command.of(toolchain.path(tool))
                .args(toolchain.arguments(tool))
                .args(tool == Tool.CLANG ? List.of() : List.of(LONG_NAMES));
        // Before LLVM 22 these tools record use-list order, which takes as long as writing the rest of the bitcode.
        boolean slowWriter = tool != Tool.CLANG && tool != Tool.LLVM_DIS && toolchain.llvmMajor() < 22;
        return slowWriter ? command.args("-preserve-bc-uselistorder=false") : command;
    }

    /** Disassembles bitcode into a scratch file, and returns that file. */
    public Path disassemble(Job job, Path bitcode, String name) throws IOException {
        Path text = job.scratch(name);
        job.run(command(Tool.LLVM_DIS).input(bitcode).args("-o").output(text));
        return text;
    }

    /** Assembles text IR into a file. */
    public void assemble(Job job, Path text, Path bitcode) throws IOException {
        job.run(command(Tool.LLVM_AS).input(text).args("-o").output(bitcode));
    }

    /**
     * A program that only some work needs.
     *
     * @param debianPackage the package that has it, without LLVM's version
     * @param need what needs it, in the plural
     */
    public Command companion(String name, String debianPackage, String need) {
        return toolchain
                .companion(name)
                .map(Command::of)
                .orElseThrow(() -> new BuildException(need + " need " + toolchain.lacking(name, debianPackage)));
    }

    /** A program that the work can do without. */
    public Optional<Path> companion(String name) {
        return toolchain.companion(name);
    }

    public boolean hasDeviceLibraries() {
        return toolchain.deviceLibraries() != null;
    }

    public boolean hasOpt() {
        return toolchain.programs().containsKey(Tool.OPT);
    }

    public int llvmMajor() {
        return toolchain.llvmMajor();
    }

    /** The name of the module flag that holds the code object version. */
    public String versionFlag() {
        return toolchain.versionFlag();
    }

    public String fingerprint() {
        return toolchain.fingerprint();
    }
}
