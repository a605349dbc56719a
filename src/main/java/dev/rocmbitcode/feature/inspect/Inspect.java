package dev.rocmbitcode.feature.inspect;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes a description of any bitcode file.
 *
 * @param llvmVersion the toolchain's LLVM version
 * @param description the text file to write
 */
public record Inspect(
        Tools tools,
        String llvmVersion,
        @Input BitcodeFile file,
        List<SymbolPattern> filter,
        @Output Path description) implements Task {

    public static Action action(Toolchain toolchain, BitcodeFile file, List<SymbolPattern> filter, Path description) {
        return Action.of(
                        "inspect " + file.path().getFileName(),
                        new Inspect(new Tools(toolchain), toolchain.llvmVersion(), file, filter, description))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        try (ModuleText module = ModuleText.open(disassemble(job))) {
            SymbolList list =
                    new SymbolList(new Demangler(tools, job, module.symbols().keySet()), filter);
            Files.write(
                    job.output(description),
                    new Inspection(file, module.target(), module.symbols().values(), list).lines());
        }
    }

    /**
     * LLVM reads the whole file, since its symbols alone would not show that its code is too new or damaged.
     */
    private Path disassemble(Job job) throws IOException {
        boolean tooNew = file.llvmMajor() > tools.llvmMajor();
        String ages = "LLVM " + file.llvmMajor() + " wrote it, and the toolchain has LLVM " + llvmVersion;
        Path text;
        try {
            text = tools.disassemble(job, file.path(), "module.ll");
        } catch (ToolFailure failure) {
            String fault = tooNew
                    ? " is too new for this toolchain: " + ages + ". Choose one with LLVM " + file.llvmMajor()
                            + " or later with -Drocm.path, or build the file with the older LLVM."
                    : " is bitcode that LLVM " + llvmVersion + " cannot read. If it is damaged, build, copy"
                            + " or download it again. Otherwise choose the toolchain that wrote it with -Drocm.path.";
            // Keep only the first line: after a crash, the rest is a stack trace that tells the user nothing.
            String said = failure.output().lines().findFirst().orElse("");
            throw new BuildException(file.path() + fault + "\n" + failure.getMessage() + ": " + said, failure);
        }
        if (tooNew) {
            job.warn(ages + ". This file could be read, but LLVM does not promise to read newer bitcode: link it with"
                    + " LLVM " + file.llvmMajor() + " or later.");
        }
        return text;
    }
}
