package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.toolchain.Tool;
import dev.rocmbitcode.toolchain.Toolchain;
import dev.rocmbitcode.verify.CodeObjectNotes;
import dev.rocmbitcode.verify.Suite;
import dev.rocmbitcode.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Links a test source with the libraries into an HSACO, and checks that. */
record KernelCheck(Context context, KernelInputs inputs, KernelUnit unit, KernelTarget target) {

    PlannedCheck planned() {
        return new PlannedCheck(
                Suite.KERNELS, unit.source().name() + " " + target, Optional.of(target.id()), file(".json"));
    }

    /** It is empty unless the test passed. */
    private Path codeObject() {
        return file(".hsaco");
    }

    private Path file(String extension) {
        Frontend frontend = unit.frontend();
        return context.layout()
                .object(
                        frontend.library(),
                        frontend.platform(),
                        target.folderName() + "/" + unit.source().name() + extension);
    }

    Action action() {
        Path lld = companion("ld.lld");
        Path readelf = companion("llvm-readelf");
        List<Linkable> linkables = inputs.linkables(target);
        Action action = Action.named("test " + planned().name())
                .writes(codeObject())
                .reads(List.of(unit.bitcode(), unit.verdict(), lld, readelf))
                .runs(backend())
                .runs(unit.frontend().command())
                .takesAbout(500);
        for (Linkable library : linkables) {
            action.reads(library.bitcode()).dependsOn(List.of(library.library(), library.waveSize(), library.fits()));
        }
        return Verdicts.keep(action, planned().verdict(), job -> run(job, linkables, lld, readelf));
    }

    /** Puts the code object of a test that passed where a GPU runner looks for it. */
    Action publish() {
        String name = target.folderName() + "/" + unit.source().stem() + ".hsaco";
        return Action.copy(
                        "publish " + unit.source().name() + " " + target,
                        codeObject(),
                        context.roots().output().resolve("test/" + name))
                .is(Action.Trait.PUBLISHED);
    }

    private Path companion(String name) {
        Toolchain toolchain = context.toolchain();
        return toolchain
                .companion(name)
                .orElseThrow(() -> new BuildException("Test kernels need " + name + ", which is not"
                        + " beside " + toolchain.path(Tool.CLANG)
                        + ". Install it (lld-N and llvm-N on Debian and Ubuntu, with N = "
                        + toolchain.llvmMajor() + "), or pass -DskipTests."));
    }

    private Command backend() {
        return new Backend(context, unit.frontend().library().options(), target.id(), target.version())
                .command()
                // As in HIP's own last step, only kernels and what the host can look up stay visible.
                .args("-mllvm", "-amdgpu-internalize-symbols", "-c", "-x", "ir");
    }

    private Verdict run(Job job, List<Linkable> linkables, Path lld, Path readelf) throws IOException {
        Files.write(job.output(codeObject()), new byte[0]);
        Verdict compiled = Verdicts.read(unit.verdict());
        if (compiled.status() != Verdict.Status.PASSED) {
            return compiled;
        }
        KernelLink link = new KernelLink(job, context, unit.frontend(), target, inputs.owner(), unit.bitcode());
        Optional<Linkable> unfit = link.link(linkables, unit.source().file());
        if (unfit.isPresent()) {
            return Verdict.skipped("It calls " + unfit.get().library() + ", which is not built for " + target + ".");
        }
        Backend.watchAssembly(
                job, IrModule.read(context.disassemble(job, link.module(), "linked.ll")).assembly().stream());
        Path object = job.scratch("kernel.o");
        job.run(backend().input(link.module()).args("-o").output(object));
        try {
            job.run(Command.of(lld)
                    .args("-shared", "--no-undefined")
                    .input(object)
                    .args("-o")
                    .output(codeObject()));
        } catch (ToolFailure failure) {
            throw failure.output().contains("undefined")
                    ? failure.withHint(
                            "Add each symbol to the library's <exports>, or define it in the kernel's source,"
                                    + " as a consumer must for <imports>.")
                    : failure;
        }
        Path listing = job.scratch("notes");
        job.run(Command.of(readelf).args("--file-header", "--notes").input(job.output(codeObject())), listing);
        CodeObjectNotes notes = CodeObjectNotes.parse(Files.readAllLines(listing));
        notes.require(target.id(), target.version());
        return Verdict.passed(notes.usages(new Demangler(context, job, notes.kernelNames())::apply));
    }
}
