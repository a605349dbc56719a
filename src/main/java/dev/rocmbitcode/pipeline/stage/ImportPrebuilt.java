package dev.rocmbitcode.pipeline.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.ModuleTarget;
import dev.rocmbitcode.llvm.ir.bitcode.FileFormat;
import dev.rocmbitcode.llvm.ir.edit.Rewriter;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;

/**
 * Takes in a prebuilt {@code .bc} or {@code .ll} file to be linked like a compiled source. It fails if the file is for
 * another GPU.
 *
 * @param targetIds the full IDs that the platform's files must serve
 */
public record ImportPrebuilt(
        Tools tools,
        Subject subject,
        List<GpuTarget> targetIds,
        int waveSize,
        @Input Path source,
        @Output Path bitcode) implements Task {

    public static Action action(Context context, Library library, Platform platform, Path source) {
        List<GpuTarget> targetIds = library.variants().stream()
                .filter(variant -> variant.platform().equals(platform))
                .flatMap(variant -> variant.targetIds().stream())
                .distinct()
                .toList();
        return Action.of(
                "adopt " + source.getFileName() + " " + platform,
                new ImportPrebuilt(
                        context.tools(),
                        new Subject(library.name(), platform),
                        targetIds,
                        library.options().waveSize(platform.target()),
                        source,
                        context.layout().unit(library, platform, source).bitcode()));
    }

    @Override
    public void run(Job job) throws IOException {
        Path written = withoutByteOrderMark(job);
        Path text = print(job, written);
        if (FileFormat.of(written) != FileFormat.BITCODE
                && ModuleText.read(text, ModuleText::dataLayout).isEmpty()) {
            text = print(job, withDataLayout(job, written));
        }
        ModuleTarget module = ModuleText.read(text, ModuleText::target);
        require(
                module.triple().isEmpty() || module.triple().startsWith("amdg"),
                module.triple(),
                subject.platform().toString(),
                "Compile the file as device code, with -x hip --cuda-device-only or with --target=amdgcn-amd-amdhsa.");
        // For amdgcn, Neutrality checks each function that the exports need.
        if (!subject.platform().target().isAny()) {
            requireSameGpu(job, module);
        }
        int version = module.codeObjectVersion().orElse(subject.platform().abi());
        boolean old = subject.platform().abi() < 5;
        require(
                (version < 5) == old,
                "code object version " + version,
                old ? "version 4" : "version 5 and later",
                "Set <codeObjectVersions> to " + (old ? "versions from 5 on" : "4") + " only, or compile the file with"
                        + " -mcode-object-version=" + subject.platform().abi()
                        + ". To serve both, give each <library> its own versions and its own file.");

        Path unmarked = job.scratch("unmarked.ll");
        Set<String> names = ModuleText.read(text, ModuleText::symbols).keySet();
        Rewriter.strip(
                text,
                unmarked,
                List.of(),
                module.flags().stream()
                        .filter(flag -> flag.isNeedlessFor(names))
                        .map(ModuleFlag::key)
                        .toList());
        tools.assemble(job, unmarked, bitcode);
    }

    /** Prints the file in this LLVM's syntax. Unlike llvm-link, these tools drop nothing. */
    private Path print(Job job, Path written) throws IOException {
        Path file = written;
        if (tools.hasOpt()) {
            Path text = job.scratch("prebuilt.ll");
            job.run(tools.command(Tool.OPT)
                    .args("-S", "-passes=verify")
                    .input(file)
                    .args("-o")
                    .output(text));
            return text;
        }
        if (FileFormat.of(file) != FileFormat.BITCODE) {
            tools.assemble(job, file, job.scratch("prebuilt.bc"));
            file = job.scratch("prebuilt.bc");
        }
        return tools.disassemble(job, file, "prebuilt.ll");
    }

    /** Hand-written IR often has no data layout. Only some tools fill that in, and llvm-link warns of the lack. */
    private Path withDataLayout(Job job, Path written) throws IOException {
        Path empty = job.scratch("empty.ll");
        job.run(tools.command(Tool.CLANG)
                .args(
                        "--target=amdgcn-amd-amdhsa",
                        "-nogpulib",
                        "-Qunused-arguments",
                        "-S",
                        "-emit-llvm",
                        "-x",
                        "c",
                        "-",
                        "-o")
                .output(empty));
        Path complete = Files.writeString(
                job.scratch("complete.ll"),
                "source_filename = \"prebuilt\"\n"
                        + ModuleText.read(empty, ModuleText::dataLayout).orElseThrow() + "\n");
        try (OutputStream out = Files.newOutputStream(complete, StandardOpenOption.APPEND)) {
            Files.copy(written, out);
        }
        return complete;
    }

    private void requireSameGpu(Job job, ModuleTarget module) {
        String processor = subject.platform().target().processor();
        module.processors()
                .forEach(theirs -> require(
                        theirs.equals(processor),
                        theirs,
                        subject.platform().toString(),
                        "Build one file for each target, and put {target} in its path."));
        Set<String> features = module.features();
        for (GpuTarget id : targetIds) {
            for (String feature : id.features()) {
                String name = feature.substring(0, feature.length() - 1);
                String opposite = feature.endsWith("+") ? "-" : "+";
                require(
                        !features.contains(opposite + name),
                        name + opposite,
                        id.toString(),
                        "Compile the file for " + processor
                                + " with no such setting, or change the target ID in <gpuTargets>.");
            }
        }
        if (!module.processors().isEmpty()) {
            int other = waveSize == 64 ? 32 : 64;
            require(
                    features.contains("+wavefrontsize" + waveSize) || !features.contains("+wavefrontsize" + other),
                    "waves of " + other + " lanes",
                    subject.platform() + " with waves of " + waveSize,
                    "Compile both with -mwavefrontsize64 or both without it. For the library, it goes in <compilerArguments>.");
        } else if (!module.featureLists().isEmpty()) {
            // Hand-written IR has neither a processor nor features, and suits any GPU, so it gets no warning.
            job.warn("The prebuilt " + job.roots().name(source) + " has a GPU's features and names no processor, so"
                    + " nothing shows that it suits " + processor
                    + ". Keep target-cpu in it, or strip target-features too.");
        }
    }

    /** The source, or a copy without its byte order mark. Clang accepts such a mark, but LLVM's IR parser does not. */
    private Path withoutByteOrderMark(Job job) throws IOException {
        try (InputStream in = Files.newInputStream(source)) {
            if (!new String(in.readNBytes(3), UTF_8).equals("\uFEFF")) {
                return source;
            }
            Files.copy(in, job.scratch("plain.ll"));
            return job.scratch("plain.ll");
        }
    }

    private void require(boolean fits, String theirs, String ours, String remedy) {
        if (!fits) {
            throw new BuildException("The prebuilt " + source + " is for " + theirs + ", and " + subject.library()
                    + " is being built for " + ours + ". " + remedy);
        }
    }
}
