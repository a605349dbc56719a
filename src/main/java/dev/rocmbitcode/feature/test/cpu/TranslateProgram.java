package dev.rocmbitcode.feature.test.cpu;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.cpu.translate.Device;
import dev.rocmbitcode.feature.test.cpu.translate.HostModule;
import dev.rocmbitcode.feature.test.kernels.KernelCheck;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.hsaco.KernelLink;
import dev.rocmbitcode.pipeline.hsaco.Linkable;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Links a program's device code with the libraries, optimizes it as for the GPU, and compiles that for the CPU.
 *
 * @param label the target, as the log shows it
 */
record TranslateProgram(
        Tools tools,
        String label,
        Device device,
        List<TestFile> units,
        KernelLink.Settings linking,
        Command optimizer,
        @Output Path object)
        implements Check {

    @Override
    public Verdict run(Job job) throws IOException {
        KernelLink link = new KernelLink(tools, job, linking, joined(job));
        Optional<Linkable> unfit = link.link(units.get(0).source().file());
        if (unfit.isPresent()) {
            return KernelCheck.skipped(unfit.get(), label);
        }

        Path deviceText = job.scratch("device.ll");
        Path hostText = job.scratch("host.ll");
        Path linked = link.internalized();
        job.run((device.watched() ? keepingAccesses(linked) : optimizer)
                .args("-emit-llvm", "-S")
                .input(linked)
                .args("-o")
                .output(deviceText));
        try (ModuleText module =
                ModuleText.open(device.watched() && tools.hasOpt() ? sunk(job, deviceText) : deviceText)) {
            requireResolved(job, module);
            HostModule.write(module, device, hostText);
        }

        // The code is optimized already, and the host's optimizer would not know that other lanes run in its calls.
        try {
            job.run(tools.command(Tool.CLANG)
                    .args(Tools.IR_INPUT)
                    .args(
                            "-c",
                            "-O1",
                            "-Xclang",
                            "-disable-llvm-passes",
                            "-fno-pic",
                            "-fno-optimize-sibling-calls",
                            "-w",
                            "-fno-crash-diagnostics")
                    .input(hostText)
                    .args("-o")
                    .output(object));
        } catch (ToolFailure failure) {
            throw failure.withHint(
                    "The CPU runner could not translate this device code, which is a fault of the plugin.");
        }
        return Verdict.passed(List.of());
    }

    /**
     * Keeps the optimizer from making a load that the source does not, which might look like a race, and from putting an array in registers, where it has
     * no bounds. Of two lines for one group of attributes, LLVM takes the later.
     */
    private Command keepingAccesses(Path text) throws IOException {
        List<String> lines = ModuleText.read(
                text,
                module -> new TreeMap<>(module.groups())
                        .entrySet().stream()
                                .map(group -> group.getValue().stream()
                                        .map(clause -> clause.text() + " ")
                                        .collect(joining(
                                                "", "attributes #" + group.getKey() + " = { ", "sanitize_thread }")))
                                .toList());
        Files.write(text, lines, ISO_8859_1, StandardOpenOption.APPEND);
        return optimizer.args("-mllvm", "-disable-promote-alloca-to-vector");
    }

    /** Moves each load into the branch that uses its value, as the GPU's back end does. A thread that would drop the value is then in no race. */
    private Path sunk(Job job, Path text) throws IOException {
        Path sunk = job.scratch("sunk.ll");
        job.run(tools.command(Tool.OPT)
                .args("-passes=sink", "-S")
                .input(text)
                .args("-o")
                .output(sunk));
        return sunk;
    }

    private Path joined(Job job) throws IOException {
        if (units.size() == 1) {
            return units.get(0).file();
        }
        Path joined = job.scratch("program.bc");
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .inputs(units.stream().map(TestFile::file).toList())
                .args("-o")
                .output(joined));
        return joined;
    }

    private void requireResolved(Job job, ModuleText module) throws IOException {
        List<String> names = module.symbols().values().stream()
                .filter(Symbol::isUnresolved)
                .map(Symbol::name)
                .toList();
        if (!names.isEmpty()) {
            Demangler demangler = new Demangler(tools, job, names);
            throw new BuildException(
                    "Its device code uses symbols that nothing defines: "
                            + names.stream().map(demangler::apply).collect(joining(", "))
                            + ".\nAdd each to the library's <exports>, or define it in the program, as a consumer must for <imports>.");
        }
    }
}
