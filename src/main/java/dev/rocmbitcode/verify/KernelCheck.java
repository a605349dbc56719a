package dev.rocmbitcode.verify;

import dev.rocmbitcode.clang.Backend;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Links a test source with the libraries into a code object, and checks the code object.
 *
 * @param label the target ID and the version, as the log shows them
 * @param codeObject the output, which is an empty file unless the test passed
 */
record KernelCheck(
        Tools tools,
        String label,
        GpuTarget id,
        KernelUnit unit,
        KernelLink.Settings linking,
        Command backend,
        Command lld,
        Command readelf,
        @Output Path codeObject)
        implements Check {

    @Override
    public Verdict run(Job job) throws IOException {
        Files.write(job.output(codeObject), new byte[0]);
        Verdict compiled = RunCheck.read(unit.verdict());
        if (compiled.status() != Verdict.Status.PASSED) {
            return compiled;
        }
        KernelLink link = new KernelLink(tools, job, linking, unit.bitcode());
        Optional<Linkable> unfit = link.link(unit.source().file());
        if (unfit.isPresent()) {
            return Verdict.skipped("It calls " + unfit.get().library() + ", which is not built for " + label + ".");
        }
        Backend.watchAssembly(
                job, IrModule.read(tools.disassemble(job, link.module(), "linked.ll")).assembly().stream());
        Path object = job.scratch("kernel.o");
        job.run(backend.input(link.module()).args("-o").output(object));
        try {
            job.run(lld.args("-shared", "--no-undefined")
                    .input(object)
                    .args("-o")
                    .output(codeObject));
        } catch (ToolFailure failure) {
            throw failure.output().contains("undefined")
                    ? failure.withHint(
                            "Add each symbol to the library's <exports>, or define it in the kernel's source,"
                                    + " as a consumer must for <imports>.")
                    : failure;
        }
        Path listing = job.scratch("notes");
        job.run(readelf.args("--file-header", "--notes").input(job.output(codeObject)), listing);
        CodeObjectNotes notes = CodeObjectNotes.parse(Files.readAllLines(listing));
        notes.require(id, linking.version());
        return Verdict.passed(notes.usages(new Demangler(tools, job, notes.kernelNames())::apply));
    }
}
