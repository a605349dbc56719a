package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.pipeline.hsaco.CodeObjectLinker;
import dev.rocmbitcode.pipeline.hsaco.CodeObjectNotes;
import dev.rocmbitcode.pipeline.hsaco.KernelLink;
import dev.rocmbitcode.pipeline.hsaco.Linkable;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Links a test source with the libraries into a code object, and checks the code object. It takes the steps of a
 * program that links the offload archive, so that budgets measure what such a program gets.
 *
 * @param label the target ID and the version, as the log shows them
 * @param codeObject the output, which is an empty file unless the test passed
 */
public record KernelCheck(
        String label,
        TestFile unit,
        Command backend,
        KernelLink.Settings linking,
        CodeObjectLinker linker,
        @Output Path codeObject)
        implements Check {

    @Override
    public Verdict run(Job job) throws IOException {
        KernelLink link = new KernelLink(linker.tools(), job, linking, unit.file());
        Optional<Linkable> unfit = link.optimizeAndLink(backend, unit.source().file());
        if (unfit.isPresent()) {
            return skipped(unfit.get(), label);
        }
        CodeObjectNotes notes = linker.link(
                job,
                link.internalized(),
                codeObject,
                "Add each symbol to the library's <exports>, or define it in the kernel's source, as a consumer must for <imports>."
                        + (linker.tools().hasDeviceLibraries()
                                ? ""
                                : " For the functions of ocml, ockl and OpenCL, name the folder of ocml.bc in <deviceLibraryPath>: this toolchain has none."));
        return Verdict.passed(notes.usages(new Demangler(linker.tools(), job, notes.kernelNames())::apply));
    }

    public static Verdict skipped(Linkable unfit, String target) {
        return Verdict.skipped("It calls " + unfit.library() + ", which is not built for " + target + ".");
    }
}
