package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes down what is in any bitcode file. */
public record Inspect(Context context, BitcodeFile file) {

    /** The action whose one output is the description, as lines of text. */
    public Action action(Path description) {
        return Action.named("inspect " + file.path().getFileName())
                .reads(file.path())
                .writes(description)
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET)
                .does(job -> {
                    IrModule module = read(job);
                    Demangler demangler =
                            new Demangler(context, job, module.symbols().keySet());
                    Files.write(job.output(description), new Inspection(file, module, demangler).lines());
                });
    }

    /** Reads the functions' bodies too: an outline would pass for good where only they are too new or damaged. */
    private IrModule read(Job job) throws IOException {
        Toolchain toolchain = context.toolchain();
        String ages = "LLVM " + file.llvmMajor() + " wrote it, and the toolchain has LLVM " + toolchain.llvmVersion();
        Path text;
        try {
            text = context.disassemble(job, file.path(), "module.ll");
        } catch (ToolFailure failure) {
            String fault = file.isNewerThan(toolchain)
                    ? " is too new for this toolchain: " + ages + ". Choose one with LLVM " + file.llvmMajor()
                            + " or later with -Drocm.path, or build the file with the older LLVM."
                    : " is bitcode that LLVM " + toolchain.llvmVersion() + " cannot read. If it is damaged, build, copy"
                            + " or download it again. Otherwise choose the toolchain that wrote it with -Drocm.path.";
            // A crash is followed by a stack trace, which tells the user nothing.
            String said = failure.output().lines().findFirst().orElse("");
            throw new BuildException(file.path() + fault + "\n" + failure.getMessage() + ": " + said, failure);
        }
        if (file.isNewerThan(toolchain)) {
            job.warn(ages + ". This file could be read, but LLVM does not promise to read newer bitcode: link it with"
                    + " LLVM " + file.llvmMajor() + " or later.");
        }
        return IrModule.read(text);
    }
}
