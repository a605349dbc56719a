package dev.rocmbitcode.pipeline.hsaco;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.clang.Backend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Turns a module with kernels into a code object for one full target ID, and checks that it is for that ID. */
public record CodeObjectLinker(Tools tools, GpuTarget id, int version, Command lld, Command readelf) {

    /** {@code need} says what the code object is for, and is the subject of the error where a program is missing. */
    public static CodeObjectLinker of(Context context, Backend backend, List<String> arguments, String need) {
        return new CodeObjectLinker(
                context.tools(),
                backend.target(),
                backend.version(),
                context.tools().companion("ld.lld", "lld", need).args(arguments),
                context.tools().companion("llvm-readelf", "llvm", need));
    }

    /** Writes the code object for a module in text. {@code ifUndefined} is the remedy for a symbol that nothing defines. */
    public CodeObjectNotes link(Job job, Path text, Path codeObject, String ifUndefined) throws IOException {
        Backend.watchAssembly(job, ModuleText.read(text, ModuleText::assembly).stream());
        Path module = job.scratch("whole.bc");
        tools.assemble(job, text, module);
        try {
            job.run(lld.args("-shared", "--no-undefined")
                    .input(module)
                    .args("-o")
                    .output(codeObject));
        } catch (ToolFailure failure) {
            throw failure.output().contains("undefined") ? failure.withHint(ifUndefined) : failure;
        }
        Path listing = job.scratch("notes");
        job.run(readelf.args("--file-header", "--notes").input(job.output(codeObject)), listing);
        CodeObjectNotes notes = CodeObjectNotes.parse(Files.readAllLines(listing));
        notes.require(id, version);
        return notes;
    }
}
